// The SAS statements that are not simply SQL up to a semicolon: steps, macros, comments and
// pass-through.
#include "dialects/sas/sas.h"

namespace ddlport::sas {
namespace {

using Kind = StatementKind;

void endAtSemicolon(Splitter& splitter, Statement& statement, Kind kind) {
  const size_t end =
      std::min(splitter.text().find(';', statement.span.begin), splitter.text().size());
  statement.kind = kind;
  splitter.endAt(statement, end, std::min(end + 1, splitter.text().size()));
}

/// A step goes on to its RUN or QUIT, or to the next step.
void readStep(Splitter& splitter, Statement& statement, bool data) {
  Scanner& scanner = splitter.scanner;
  bool declares =
      data &&
      !sameWord(scanner.textOf(syntax().scanner(splitter.text(), statement.span.end).nextSolid()),
                "_null_");
  size_t end = statement.span.end;
  bool starts = false;
  bool last = false;
  for (Lexeme lexeme = scanner.nextSolid(); lexeme.type != tok::NONE;
       lexeme = scanner.nextSolid()) {
    const Text word = scanner.textOf(lexeme);
    if (starts && isOneOf(word, "data proc %macro")) break;
    if (starts && isOneOf(word, "cards cards4 datalines datalines4 lines *")) {
      // What follows is not SAS, and may hold a lone quote.
      const size_t from = word == "*" ? lexeme.end : splitter.lineEnd(lexeme.end);
      scanner.at = std::min(splitter.text().find(word.ends_with('4') ? ";;;;" : ";", from),
                            splitter.text().size());
    }
    if (starts && lexeme.type != tok::SEMICOLON) {
      last = isOneOf(word, "run quit");
      declares = declares &&
                 (last || isOneOf(word, "length format informat label attrib stop delete call *"));
    }
    end = lexeme.end;
    starts = lexeme.type == tok::SEMICOLON;
    if (starts && last) break;
  }
  statement.kind = declares ? Kind::DataStep : Kind::Other;
  splitter.endAt(statement, end, end);
}

void readMacro(Splitter& splitter, Statement& statement) {
  const Text text = splitter.text();
  int depth = 0;
  size_t at = splitter.searchFailed[0] ? Text::npos : statement.span.begin;
  for (; at != Text::npos; at = text.find('%', at + 1)) {
    depth += static_cast<int>(startsWithWord(text.substr(at), "%macro ")) -
             static_cast<int>(startsWithWord(text.substr(at), "%mend"));
    if (depth <= 0) break;
  }
  if (at == Text::npos) {
    splitter.searchFailed[0] = true;
    endAtSemicolon(splitter, statement, Kind::Unclosed);
    return;
  }
  const size_t end = std::min(text.find(';', at), text.size());
  statement.kind = Kind::Other;
  splitter.endAt(statement, end, end);
}

/// A macro's call needs no semicolon.
void readMacroCall(Splitter& splitter, Statement& statement) {
  Scanner& scanner = splitter.scanner;
  size_t end = statement.span.end;
  int depth = 0;
  for (Lexeme lexeme = scanner.nextSolid();
       lexeme.type != tok::NONE && (depth > 0 || lexeme.type == tok::LPAREN);
       lexeme = scanner.nextSolid()) {
    depth +=
        static_cast<int>(lexeme.type == tok::LPAREN) - static_cast<int>(lexeme.type == tok::RPAREN);
    end = lexeme.end;
    if (depth == 0 || lexeme.type == tok::SEMICOLON) break;
  }
  statement.kind = Kind::Other;
  splitter.endAt(statement, end, end);
}

/// EXECUTE (...) BY name: the statement becomes what is in the brackets, in that engine's dialect.
void readPassThrough(Splitter& splitter, Statement& statement) {
  splitter.readToTerminator(statement);
  const Text sql =
      splitter.text().substr(statement.span.begin, statement.span.end - statement.span.begin);
  const size_t open = sql.find('(');
  const size_t close = sql.rfind(')');
  if (statement.kind == Kind::Unclosed || open == Text::npos || close == Text::npos || close < open)
    return;
  const Text inner = trim(sql.substr(open + 1, close - open - 1));
  const std::string outer = cat(sql.substr(0, open), sql.substr(close));
  const auto names = [&](Text engine) { return containsIgnoringCase(outer, engine); };
  const bool usesSpark =
      containsIgnoringCase(inner, ") using ") || containsIgnoringCase(inner, "\nusing ");
  const Dialect dialect = names("dws") || names("gauss") || names("postgres") ? Dialect::Dws
                          : names("spark") || usesSpark                       ? Dialect::Spark
                                                                              : Dialect::Hive;
  const auto begin = static_cast<std::uint32_t>(inner.data() - splitter.text().data());
  const auto end = static_cast<std::uint32_t>(begin + inner.size());
  const Kind kind = Splitter::kindAt(syntaxOf(dialect), splitter.text().substr(0, end), begin);
  if (kind > Kind::Use) return;
  statement = {.lead = begin, .span = {begin, end}, .tail = end, .kind = kind, .dialect = dialect};
}

}  // namespace

bool readBlock(Splitter& splitter, Statement& statement, Text firstWord) {
  const Text rest = splitter.text().substr(statement.span.begin);
  const bool startsSql =
      sameWord(firstWord, "proc") &&
      sameWord(splitter.scanner.textOf(
                   syntax().scanner(splitter.text(), statement.span.end).nextSolid()),
               "sql");
  if (startsSql || firstWord == "*" || rest.starts_with("%*") || rest.starts_with(kNameOptions)) {
    endAtSemicolon(splitter, statement, Kind::Silent);
  } else if (isOneOf(firstWord, "proc data")) {
    readStep(splitter, statement, sameWord(firstWord, "data"));
  } else if (sameWord(firstWord, "%macro")) {
    readMacro(splitter, statement);
  } else if (isOneOf(firstWord, "%if %else %do %include %inc")) {
    // The guard that we write ourselves only keeps a data set from being replaced.
    endAtSemicolon(splitter, statement,
                   startsWithWord(rest, "%if not %sysfunc(exist(") ? Kind::Silent : Kind::Other);
  } else if (isOneOf(firstWord, "%let %put")) {
    endAtSemicolon(splitter, statement, statement.kind);
  } else if (firstWord[0] == '%' && statement.kind == Kind::Garbage) {
    readMacroCall(splitter, statement);
  } else if (isOneOf(firstWord, "execute exec")) {
    readPassThrough(splitter, statement);
  } else {
    return false;
  }
  return true;
}

}  // namespace ddlport::sas
