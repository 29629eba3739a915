// The DWS statements that a semicolon does not end, or whose first word does not tell their kind.
#include "dialects/dws/dws.h"
#include "source/lines.h"
#include "syntax/bodies.h"

namespace ddlport::dws {
namespace {

using Kind = StatementKind;

Text nextWord(Scanner& words) { return words.textOf(words.nextSolid()); }

/// Whether the statement has a body of bare statements, not one in quotes.
bool hasBareBody(Scanner words, Text first) {
  if (sameWord(first, "create")) return createsBareRoutine(words);
  const Text second = nextWord(words);
  if (sameWord(first, "begin"))
    return !second.empty() && !isOneOf(second, "; transaction work isolation read deferrable");
  return sameWord(first, "declare") &&
         !isOneOf(nextWord(words), "cursor binary insensitive no scroll");
}

/// RESET, DISCARD ALL, ALTER SESSION and set_config can do what SET search_path does.
bool changesSchema(Scanner words, Text first) {
  Text word = nextWord(words);
  if (sameWord(first, "discard")) return sameWord(word, "all");
  if (sameWord(first, "reset"))
    return sameWord(word, "all") || isOneOf(word, syntax().schemaSettings);
  if (sameWord(first, "alter")) {
    return sameWord(word, "session") && sameWord(nextWord(words), "set") &&
           isOneOf(nextWord(words), syntax().schemaSettings);
  }
  if (!sameWord(first, "select")) return false;
  if (sameWord(word, "pg_catalog") && nextWord(words) == ".") word = nextWord(words);
  return sameWord(word, "set_config") && nextWord(words) == "(" &&
         sameWord(nextWord(words), "'search_path'");
}

/// CREATE TYPE of an enum or a composite, or the ALTER TYPE that adds a label.
bool definesUserType(Scanner words, Text first) {
  if (!isOneOf(first, "create alter") || !sameWord(nextWord(words), "type")) return false;
  nextWord(words);
  Text word = nextWord(words);
  while (word == "." && !nextWord(words).empty()) word = nextWord(words);
  if (sameWord(first, "alter")) return sameWord(word, "add") && sameWord(nextWord(words), "value");
  return sameWord(word, "as") && isOneOf(nextWord(words), "enum (");
}

void setEscaping(Splitter& splitter, bool escaping) {
  splitter.escaping = escaping;
  splitter.scanner.states = escaping ? kDwsEscapingLexer : kDwsLexer;
}

/// Follows standard_conforming_strings through a SET, RESET or DISCARD that has been read.
void trackStringForm(Splitter& splitter, const Statement& statement) {
  const Text sql = splitter.text().substr(
      statement.span.begin, std::min<size_t>(statement.span.end - statement.span.begin, 100));
  if (containsIgnoringCase(sql, "standard_conforming_strings")) {
    setEscaping(splitter, containsIgnoringCase(sql, "off") || containsIgnoringCase(sql, "false"));
  } else if (startsWithWord(sql, "reset all") || startsWithWord(sql, "discard all")) {
    setEscaping(splitter, false);
  }
}

/// The end of the line with which COPY's data ends; npos if there is none.
size_t findDataEnd(Splitter& splitter, size_t from) {
  if (splitter.searchFailed) return Text::npos;
  for (LineReader lines(splitter.text(), splitter.lineEnd(from) + 1); !lines.done();) {
    if (trim(lines.next()) == "\\.") return lines.at - 1;
  }
  splitter.searchFailed = true;
  return Text::npos;
}

void skipCopyData(Splitter& splitter, Statement& statement) {
  const Text sql =
      splitter.text().substr(statement.span.begin, statement.span.end - statement.span.begin);
  if (!containsIgnoringCase(sql, "from stdin")) return;
  size_t end = findDataEnd(splitter, statement.span.end);
  if (end == Text::npos) end = splitter.nextCreateLine(statement.span.end);
  splitter.endAt(statement, statement.span.end, end);
}

}  // namespace

bool readBlock(Splitter& splitter, Statement& statement, Text firstWord) {
  if (statement.kind < Kind::Set || sameWord(firstWord, "insert")) return false;
  const Text rest = splitter.text().substr(statement.span.begin);
  if (firstWord == "/" || startsWithWord(rest, "\\copy")) {
    const size_t end =
        firstWord == "/" ? statement.span.end : splitter.lineEnd(statement.span.begin);
    statement.kind = firstWord == "/" ? Kind::Silent : Kind::Other;
    splitter.endAt(statement, end, end);
    skipCopyData(splitter, statement);
  } else if (sameWord(firstWord, "copy")) {
    splitter.readToTerminator(statement);
    skipCopyData(splitter, statement);
  } else if (sameWord(firstWord, "select") &&
             containsIgnoringCase(rest.substr(0, 40), "pg_get_tabledef")) {
    statement.kind = Kind::Setting;
    splitter.readToTerminator(statement);
  } else if (changesSchema(splitter.scannerAt(statement.span.end), firstWord)) {
    statement.kind = Kind::Use;
    splitter.readToTerminator(statement);
    trackStringForm(splitter, statement);
  } else if (statement.kind == Kind::Set || sameWord(firstWord, "reset")) {
    splitter.readToTerminator(statement);
    trackStringForm(splitter, statement);
  } else if (definesUserType(splitter.scannerAt(statement.span.end), firstWord)) {
    statement.kind = Kind::UserType;
    splitter.readToTerminator(statement);
  } else if (hasBareBody(splitter.scannerAt(statement.span.end), firstWord)) {
    readBody(splitter, statement);
  } else {
    return false;
  }
  return true;
}

}  // namespace ddlport::dws
