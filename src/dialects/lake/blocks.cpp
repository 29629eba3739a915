#include "dialects/lake/blocks.h"

#include "syntax/bodies.h"

namespace ddlport::lake {
namespace {

using Kind = StatementKind;

Text nextWord(Scanner& words) { return words.textOf(words.nextSolid()); }

/// A compound statement of Spark's scripting, or a procedure.
bool hasBody(const Splitter& splitter, const Statement& statement, Text first) {
  if (!sameWord(first, "begin") && !sameWord(first, "create")) return false;
  Scanner words = splitter.scannerAt(statement.span.end);
  Text word = nextWord(words);
  if (sameWord(first, "begin")) return !word.empty() && !isOneOf(word, "; transaction work");
  if (sameWord(word, "or") && sameWord(nextWord(words), "replace")) word = nextWord(words);
  return sameWord(word, "procedure") && createsBareRoutine(splitter.scannerAt(statement.span.end));
}

/// As opposed to SET catalog=x, which sets a variable.
bool setsCatalog(Scanner words) {
  if (!sameWord(nextWord(words), "catalog")) return false;
  const tok::Type name = words.nextSolid().type;
  return name == tok::WORD || name == tok::QUOTED_NAME || name == tok::STRING ||
         name == tok::VARIABLE;
}

}  // namespace

bool readBlock(Splitter& splitter, Statement& statement, Text firstWord) {
  if (statement.kind == Kind::Table) return false;
  const Text rest = splitter.text().substr(statement.span.begin);
  if (startsWithWord(rest, "%sql ")) {
    // A notebook's magic word, with the cell's first statement on its line.
    statement.kind = Kind::Silent;
    splitter.endAt(statement, statement.span.begin + 4, statement.span.begin + 4);
  } else if (statement.kind == Kind::Set && setsCatalog(splitter.scannerAt(statement.span.end))) {
    statement.kind = Kind::Use;
    splitter.readToTerminator(statement);
  } else if (statement.kind == Kind::Other && hasBody(splitter, statement, firstWord)) {
    readBody(splitter, statement);
  } else {
    return false;
  }
  return true;
}

}  // namespace ddlport::lake
