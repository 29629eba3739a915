// The DWS statements that a semicolon does not end: routines, anonymous blocks and COPY's data.
#include "dialects/dws/dws.h"

namespace ddlport::dws {
namespace {

enum Search : std::uint8_t { Slash, End, DataEnd };

/// The end of the first line after `from` that passes the test; npos if none does.
template <class Test>
size_t findLine(Splitter& splitter, size_t from, Search search, Test test) {
  if (splitter.searchFailed[search]) return Text::npos;
  for (size_t start = splitter.lineEnd(from) + 1; start < splitter.text().size();) {
    const size_t end = splitter.lineEnd(start);
    if (test(splitter.text().substr(start, end - start))) return end;
    start = end + 1;
  }
  splitter.searchFailed[search] = true;
  return Text::npos;
}

/// Whether the statement has a body of bare statements, not one in quotes.
bool hasBareBody(Scanner words, Text first) {
  const auto next = [&] { return words.textOf(words.nextSolid()); };
  Text word = next();
  if (sameWord(first, "begin"))
    return !word.empty() && !isOneOf(word, "; transaction work isolation read deferrable");
  if (sameWord(first, "declare")) return !isOneOf(next(), "cursor binary insensitive no scroll");
  if (!sameWord(first, "create")) return false;
  if (sameWord(word, "or") && sameWord(next(), "replace")) word = next();
  if (!isOneOf(word, "procedure function package")) return false;
  while (!word.empty() && !isOneOf(word, "; as is create")) word = next();
  const tok::Type body = words.nextSolid().type;
  return isOneOf(word, "as is") && body != tok::STRING && body != tok::OPEN_QUOTE;
}

void readBody(Splitter& splitter, Statement& statement) {
  const size_t begin = statement.span.begin;
  size_t end =
      findLine(splitter, begin, Search::Slash, [](Text line) { return trim(line) == "/"; });
  // Without the client's `/`, an END that is not indented closes the body.
  if (end == Text::npos)
    end = findLine(splitter, begin, Search::End, [](Text line) {
      return startsWithWord(line, "end") && trim(line).ends_with(';') &&
             !isOneOf(trim(line.substr(3)), "if; loop; case;");
    });
  statement.kind = end == Text::npos ? StatementKind::Unclosed : StatementKind::Other;
  if (end == Text::npos) end = splitter.nextCreateLine(begin);
  splitter.endAt(statement, end, end);
}

void skipCopyData(Splitter& splitter, Statement& statement) {
  const Text sql =
      splitter.text().substr(statement.span.begin, statement.span.end - statement.span.begin);
  if (!containsIgnoringCase(sql, "from stdin")) return;
  size_t end = findLine(splitter, statement.span.end, Search::DataEnd,
                        [](Text line) { return trim(line) == "\\."; });
  if (end == Text::npos) end = splitter.nextCreateLine(statement.span.end);
  splitter.endAt(statement, statement.span.end, end);
}

}  // namespace

bool readBlock(Splitter& splitter, Statement& statement, Text firstWord) {
  const Text rest = splitter.text().substr(statement.span.begin);
  if (firstWord == "/" || startsWithWord(rest, "\\copy")) {
    const size_t end =
        firstWord == "/" ? statement.span.end : splitter.lineEnd(statement.span.begin);
    statement.kind = firstWord == "/" ? StatementKind::Silent : StatementKind::Other;
    splitter.endAt(statement, end, end);
    skipCopyData(splitter, statement);
  } else if (sameWord(firstWord, "copy")) {
    splitter.readToTerminator(statement);
    skipCopyData(splitter, statement);
  } else if (sameWord(firstWord, "select") &&
             containsIgnoringCase(rest.substr(0, 40), "pg_get_tabledef")) {
    statement.kind = StatementKind::Setting;
    splitter.readToTerminator(statement);
  } else if (statement.kind == StatementKind::Set) {
    splitter.readToTerminator(statement);
    const Text sql =
        rest.substr(0, std::min<size_t>(statement.span.end - statement.span.begin, 100));
    if (containsIgnoringCase(sql, "standard_conforming_strings")) {
      splitter.escaping = containsIgnoringCase(sql, "off") || containsIgnoringCase(sql, "false");
      splitter.scanner.states = splitter.escaping ? kDwsEscapingLexer : kDwsLexer;
    }
  } else if (statement.kind >= StatementKind::Other &&
             hasBareBody(syntax().scanner(splitter.text(), statement.span.end), firstWord)) {
    readBody(splitter, statement);
  } else {
    return false;
  }
  return true;
}

}  // namespace ddlport::dws
