#include "syntax/splitter.h"

#include <algorithm>

#include "base/parallel.h"

namespace ddlport {
namespace {

using Kind = StatementKind;

constexpr Text kModifiers =
    "or replace external temporary temp global local managed transactional volatile unlogged "
    "foreign remote";

/// What CREATE makes besides tables. Any other word there is taken for a misspelling.
constexpr Text kOtherObjects =
    "view materialized index unique function procedure package macro role user group sequence type "
    "domain "
    "trigger rule synonym extension tablespace aggregate cast operator language text data resource "
    "workload "
    "node directory redaction row publication subscription connector scheduled catalog volume "
    "share "
    "connection location recipient bloomfilter refresh streaming live widget variable statistics "
    "barrier "
    "constraint collation conversion policy event recursive default trusted procedural except app";

Kind kindOfObject(const Syntax& syntax, Verb verb, Scanner& words) {
  Text word = words.textOf(words.nextSolid());
  bool modified = false;
  for (; !sameWord(word, "table") && isOneOf(word, kModifiers);
       word = words.textOf(words.nextSolid())) {
    modified = modified || sameWord(word, "external");
  }
  if (sameWord(word, "table")) {
    if (verb == Verb::Alter) return Kind::Alter;
    return verb == Verb::Drop ? Kind::Drop : Kind::Table;
  }
  if (verb != Verb::Create) return Kind::Other;
  if (isOneOf(word, "schema database")) {
    return modified || !isOneOf(word, syntax.schemaWords) ? Kind::Other : Kind::Schema;
  }
  if (sameWord(word, "server"))
    return syntax.keywords.find(word) == tok::SERVER ? Kind::Server : Kind::Other;
  return isOneOf(word, kOtherObjects) ? Kind::Other : Kind::Table;
}

Kind kindOf(const Syntax& syntax, Verb verb, Scanner words) {
  switch (verb) {
    case Verb::Create:
    case Verb::Replace:
    case Verb::Alter:
    case Verb::Drop:
      return kindOfObject(syntax, verb, words);
    case Verb::Comment: {
      words.nextSolid();
      const Text object = words.textOf(words.nextSolid());
      return isOneOf(object, "column table foreign") || isOneOf(object, syntax.schemaWords)
                 ? Kind::Comment
                 : Kind::Other;
    }
    case Verb::Set: {
      Text name = words.textOf(words.nextSolid());
      if (isOneOf(name, "session local")) name = words.textOf(words.nextSolid());
      return isOneOf(name, syntax.schemaSettings) ? Kind::Use : Kind::Set;
    }
    case Verb::Use:
      return Kind::Use;
    case Verb::Other:
      return Kind::Other;
    case Verb::Setting:
      return Kind::Setting;
    case Verb::Silent:
      return Kind::Silent;
    case Verb::None:
      break;
  }
  return Kind::Garbage;
}

bool isCreateAt(Text text, size_t at) {
  return startsWithWord(text.substr(at), "create") &&
         (at + 6 == text.size() || isSpace(text[at + 6]));
}

/// The start of the first line after `from` that begins with CREATE; npos if there is none.
size_t findCreateLine(Text text, size_t from) {
  for (size_t at = text.find('\n', from); at != Text::npos; at = text.find('\n', at + 1)) {
    const size_t word = text.find_first_not_of(" \t", at + 1);
    if (word != Text::npos && isCreateAt(text, word)) return at;
  }
  return Text::npos;
}

bool isForClient(Kind kind) {
  return kind == Kind::Set || kind == Kind::Setting || kind == Kind::Include;
}

Text commandOf(Text line) { return line.substr(0, line.find_first_of(" \t\n")); }

/// Whether a shell command starts an SQL client on a file.
bool runsClientOnFile(Text command) {
  const auto startsClient = [&](Text client) { return contains(command, client); };
  return contains(command, " -f ") &&
         std::ranges::any_of(std::array<Text, 3>{"hive ", "beeline ", "sql "}, startsClient);
}

/// Moves `at` past plain words and marks, but not into one that may be the start of something
/// longer, like the E of E'...'. Returns the end of the last that it has passed, or 0.
size_t skipPlain(Text text, size_t& at) {
  enum Class : std::uint8_t { Stop, Word, Mark };
  static constexpr auto kClasses = [] {
    std::array<Class, 256> classes{};
    for (char c = 0; c < 0x7f; ++c)
      classes[c] = isWordChar(c) ? Word : contains(" \t,<>=", c) ? Mark : Stop;
    return classes;
  }();
  const auto classAt = [&](size_t i) { return kClasses[static_cast<unsigned char>(text[i])]; };
  size_t end = at;
  while (end < text.size() && classAt(end) != Stop) ++end;
  if (end < text.size() && !contains("()\n;", text[end])) {
    while (end > at && classAt(end - 1) == Word) --end;
  }
  const size_t start = std::exchange(at, end);
  while (end > start && isSpace(text[end - 1])) --end;
  return end > start ? end : 0;
}

}  // namespace

Splitter::Splitter(const Syntax& syntax, Text text, size_t at)
    : scanner(syntax.scanner(text, at)), syntax_(syntax), text_(text), atTop_(at == 0) {}

StatementKind Splitter::kindAt(const Syntax& syntax, Text text, size_t at) {
  Scanner words = syntax.scanner(text, at);
  const Verb verb = syntax.verbs.find(words.textOf(words.nextSolid()));
  return kindOf(syntax, verb, words);
}

Scanner Splitter::scannerAt(size_t at) const { return syntax_.scanner(text_, at, escaping); }

size_t Splitter::lineEnd(size_t from) const {
  return std::min(text_.find('\n', from), text_.size());
}

size_t Splitter::nextCreateLine(size_t from) const {
  return std::min(findCreateLine(text_, from), text_.size());
}

void Splitter::splitUntil(size_t limit, std::vector<Statement>& statements) {
  Statement statement;
  Lexeme first;
  while (scanner.at < limit && findStart(statement, first)) {
    read(statement, first);
    atTop_ = atTop_ && statement.kind == Kind::Title;
    if (statement.kind == Kind::Title && !statements.empty()) {
      statements.back().span.end = statements.back().tail = statement.span.end;
    } else {
      statements.push_back(statement);
    }
  }
}

Lexeme Splitter::clientOutputAt(size_t at) const {
  const Lexeme found = longestMatch(kClientLexer, text_, at);
  const bool wholeLine = found.end == text_.size() || text_[found.end] == '\n';
  const bool known = found.type == tok::PROMPT || found.type == tok::OMISSION ||
                     (found.type == tok::NOISE && wholeLine) ||
                     (found.type == tok::ECHO && syntax_.echoesProgram);
  return known ? found : Lexeme{};
}

bool Splitter::findStart(Statement& statement, Lexeme& first) {
  statement = {.lead = static_cast<std::uint32_t>(scanner.at),
               .dialect = syntax_.dialect,
               .escaping = escaping};
  while (true) {
    first = scanner.next();
    if (first.type == tok::NONE) return false;
    if (isBlank(first.type) || isComment(first.type) || first.type == tok::SEMICOLON) continue;
    const Lexeme output = clientOutputAt(first.begin);
    if (output.type == tok::OMISSION) first = output;
    if (output.type == tok::NONE || output.type == tok::OMISSION) break;
    scanner.at = statement.lead = output.end;
  }
  statement.span.begin = first.begin;
  statement.span.end = first.end;
  statement.embedded = inSchema_;
  return true;
}

void Splitter::read(Statement& statement, const Lexeme& first) {
  if (first.type == tok::OMISSION) {
    statement.kind = Kind::Omitted;
    endAt(statement, first.end, first.end);
    return;
  }
  const Text word = scanner.textOf(first);
  const Verb verb = first.type == tok::LPAREN ? Verb::Other : syntax_.verbs.find(word);
  statement.kind = kindOf(syntax_, verb, syntax_.scanner(text_, first.end));
  if (atTop_ && readTitle(statement, verb, statement.kind)) return;
  if (syntax_.readBlock != nullptr && syntax_.readBlock(*this, statement, word)) return;
  if (contains(syntax_.lineCommands, word[0])) {
    readLineCommand(statement);
    return;
  }
  if (statement.kind == Kind::Setting && isOneOf(word, syntax_.includes))
    statement.kind = Kind::Include;
  if (isForClient(statement.kind) && readPlainLine(statement)) return;
  inSchema_ = inSchema_ || (statement.kind == Kind::Schema && syntax_.schemaHoldsTables);
  scanner.at = first.begin;
  readToTerminator(statement);
}

bool Splitter::readTitle(Statement& statement, Verb verb, StatementKind kind) {
  const size_t end = lineEnd(statement.span.begin);
  const Text line = trim(text_.substr(statement.span.begin, end - statement.span.begin));
  if (line.empty() || line.find_first_of(Text("();\0", 4)) != Text::npos ||
      contains(syntax_.lineCommands, line[0]))
    return false;
  Scanner ahead = syntax_.scanner(text_, end);
  const Lexeme next = ahead.nextSolid();
  // A bracket next makes this the misspelt start of a statement.
  if (next.type == tok::LPAREN || (next.type == tok::NONE && verb != Verb::None)) return false;
  if (verb != Verb::None) {
    // "Create tables for sales" is a title only if a statement starts on the next line.
    const bool underlined = next.type == tok::EQ || next.type == tok::OPERATOR;
    const Kind nextKind = underlined ? Kind::Table : kindAt(syntax_, text_, next.begin);
    const bool complete = kind == Kind::Table || kind == Kind::Other || kind == Kind::Garbage;
    const bool namesTable = containsIgnoringCase(line, " table ") && split(line, ' ').size() > 3 &&
                            (contains(line, '.') || containsIgnoringCase(line, " like ") ||
                             containsIgnoringCase(line, " as "));
    if (!complete || namesTable || split(line, ' ').size() < 2 || nextKind > Kind::Set ||
        (kind == Kind::Other && nextKind != Kind::Table) ||
        (nextKind == Kind::Set && verb != Verb::Create)) {
      return false;
    }
  }
  statement.kind = Kind::Title;
  endAt(statement, end, end);
  return true;
}

void Splitter::readLineCommand(Statement& statement) {
  const size_t begin = statement.span.begin;
  Text line = text_.substr(begin, lineEnd(begin) - begin);
  line = line.substr(0, line.find('\r'));
  const bool includes =
      isOneOf(commandOf(line), syntax_.includes) || (line[0] != '#' && runsClientOnFile(line));
  statement.kind = includes ? Kind::Include : Kind::Setting;
  endAt(statement, begin + line.size(), begin + line.size());
}

/// Clients take `ADD JAR /lib/*.jar;` and `SET x=it's;` as they stand.
bool Splitter::readPlainLine(Statement& statement) {
  constexpr size_t kLongestLine = 4096;
  const size_t begin = statement.span.begin;
  const Text ahead = text_.substr(begin, kLongestLine);
  const Text line = trim(ahead.substr(0, ahead.find('\n')));
  const size_t end = begin + line.size();
  const size_t semicolon = line.find(';');
  if (semicolon == line.size() - 1) {
    endAt(statement, end - 1, end);
    return true;
  }
  // A value may start on the next line, and be a statement itself.
  const bool goesOn = line.ends_with('=') || !contains(line, ' ') || !contains(ahead, '\n');
  if (semicolon != Text::npos || goesOn) return false;
  const size_t next = scannerAt(end).nextSolid().begin;
  const Text command = trim(line.substr(0, line.find(" --")));
  // A value of one word is no query that goes on, so any statement may follow it.
  const bool oneWord = contains(command, '=') && !command.ends_with(',') &&
                       !contains(trim(command.substr(command.find('=') + 1)), ' ');
  const bool nextStarts = oneWord && kindAt(syntax_, text_, next) != Kind::Garbage;
  if (!nextStarts && !isCreateAt(text_, next) && !followsWithoutSemicolon(statement, next))
    return false;
  const size_t valueEnd = begin + command.size();
  endAt(statement, valueEnd, valueEnd);
  return true;
}

void Splitter::endAt(Statement& statement, size_t end, size_t resume) {
  statement.span.end = static_cast<std::uint32_t>(end);
  size_t next = resume;
  while (next < text_.size() && (text_[next] == ' ' || text_[next] == '\t')) ++next;
  const Lexeme comment = longestMatch(scanner.states, text_,
                                      text_.substr(next).starts_with("--") ? next : text_.size());
  scanner.at = comment.type == tok::LINE_COMMENT ? comment.end : resume;
  statement.tail = static_cast<std::uint32_t>(scanner.at);
}

void Splitter::readToTerminator(Statement& statement) {
  int depth = 0;
  size_t end = statement.span.end;
  size_t lineStart = 0;
  while (true) {
    // Most of a statement is words that cannot end it. Only a line's first one is of interest.
    if (!inSchema_ && (scanner.at != lineStart || !isCreateAt(text_, lineStart)))
      end = std::max(end, skipPlain(text_, scanner.at));
    const Lexeme lexeme = scanner.next();
    switch (lexeme.type) {
      case tok::BLANK:
      case tok::COMMENT_OPEN:
        continue;
      case tok::NEWLINE:
        lineStart = lexeme.end;
        if (depth > 0) continue;
        if (clientOutputAt(lineStart).type != tok::NONE) break;
        if (text_[end - 1] != ',' && followsWithoutSemicolon(statement, lineStart)) break;
        continue;
      case tok::LINE_COMMENT:
        if (isCellBreak(scanner.textOf(lexeme))) break;
        continue;
      case tok::NONE:
        break;
      case tok::SEMICOLON:
        inSchema_ = false;
        endAt(statement, end, lexeme.end);
        return;
      case tok::STRING:
      case tok::QUOTED_NAME:
        end = lexeme.end;
        if (!runsAway(lexeme)) continue;
        [[fallthrough]];
      case tok::OPEN_QUOTE:
        recoverFrom(statement, lexeme);
        return;
      default:
        if ((lexeme.begin == lineStart || inSchema_) && lexeme.begin > statement.span.begin &&
            isCreateAt(text_, lexeme.begin) && startsNextStatement(statement, lexeme, depth)) {
          break;
        }
        depth += static_cast<int>(lexeme.type == tok::LPAREN) -
                 static_cast<int>(lexeme.type == tok::RPAREN);
        end = lexeme.end;
        continue;
    }
    endAt(statement, end, end);
    return;
  }
}

bool Splitter::startsNextStatement(const Statement& statement, const Lexeme& create,
                                   int depth) const {
  Scanner words = syntax_.scanner(text_, statement.span.begin);
  const Text verb = words.textOf(words.next());
  if (isOneOf(verb, "grant revoke")) {
    words.at = create.end;
    return isOneOf(words.textOf(words.nextSolid()), kModifiers) ||
           startsWithWord(text_.substr(create.begin), "create table ");
  }
  if (isOneOf(verb, "explain show") && words.nextSolid().begin == create.begin) return false;
  if (depth <= 0) return true;
  // Inside brackets, it may be a column's name.
  words.at = create.end;
  const Text next = words.textOf(words.nextSolid());
  return isOneOf(next, "table database schema view index") || isOneOf(next, kModifiers);
}

/// Whether a statement other than a CREATE starts on the line at `at`, so that the one before it
/// has lost its semicolon.
bool Splitter::followsWithoutSemicolon(const Statement& statement, size_t at) const {
  const Text line = text_.substr(at, 20);
  if (line.size() > 1 && contains(syntax_.lineCommands, line[0]) && isLetter(line[1]))
    return (statement.kind != Kind::Other && line[0] != '%') || line[0] == '\\' ||
           isOneOf(commandOf(line), syntax_.includes);
  const Text word = line.substr(0, std::ranges::find_if_not(line, isLetter) - line.begin());
  const Verb verb = syntax_.verbs.find(word);
  if (verb == Verb::None || verb == Verb::Create) return false;
  // Most lines of a query start with a word that could start a query.
  if (verb == Verb::Other && (statement.kind == Kind::Other || !sameWord(word, "insert")))
    return false;
  Scanner words = scannerAt(at + word.size());
  const Lexeme second = words.nextSolid();
  const Text object = words.textOf(second);
  const bool onSameLine = !contains(text_.substr(at, second.begin - at), '\n');
  if (!onSameLine || second.type == tok::NONE) return false;

  const Text ownVerb = words.textOf(scannerAt(statement.span.begin).next());
  const bool takesSuchClauses =
      statement.kind == Kind::Other && isOneOf(ownVerb, "grant revoke deny explain alter");
  if (takesSuchClauses) return false;
  // SET is a clause of these too.
  const bool hasOwnSet = statement.kind == Kind::Other || statement.kind == Kind::Alter;
  const Text third = words.textOf(words.nextSolid());
  switch (verb) {
    case Verb::Alter:
    case Verb::Drop:
      return sameWord(object, "table") || (sameWord(object, "foreign") && sameWord(third, "table"));
    case Verb::Comment:
      return sameWord(object, "on");
    case Verb::Use:
      return second.type != tok::COMMA && (third == ";" || statement.kind != Kind::Other);
    case Verb::Set:
      return !hasOwnSet || (sameWord(object, "hivevar") && third == ":");
    default:
      break;
  }
  const bool addsResource = sameWord(word, "add") && isOneOf(object, "jar jars file files archive");
  if (addsResource || isOneOf(word, syntax_.includes)) return !hasOwnSet;
  return verb == Verb::Other && isOneOf(object, "into overwrite");
}

/// A string that holds a line starting with CREATE has lost its closing quote if the quote that
/// seems to close it really opens the next one.
bool Splitter::runsAway(const Lexeme& quoted) const {
  const Text text = scanner.textOf(quoted);
  if (findCreateLine(text, 0) == Text::npos || text.back() == '$') return false;
  const Text rest = text_.substr(quoted.end, lineEnd(quoted.end) - quoted.end);
  if (!rest.empty() && (isWordChar(rest[0]) || !isAscii(rest[0]))) return true;
  size_t quotes = 0;
  for (size_t i = 0; i < rest.size() && (quotes % 2 == 1 || !rest.substr(i).starts_with(" -- "));
       ++i) {
    if (rest[i] == text.back()) ++quotes;
    if (rest[i] == '\\' && syntax_.backslashEscapes) ++i;
  }
  return quotes % 2 == 1 || isLetter(text.back());
}

void Splitter::recoverFrom(Statement& statement, const Lexeme& opener) {
  size_t end = lineEnd(opener.begin);
  const bool comment = text_[opener.begin] == '/' || text_[opener.begin] == '$';
  for (size_t start = opener.begin; end < text_.size(); start = end + 1, end = lineEnd(start)) {
    if (!comment && trim(text_.substr(start, end - start)).ends_with(';')) break;
    if (findCreateLine(text_.substr(0, lineEnd(end + 1)), end) != Text::npos) break;
  }
  statement.kind = Kind::Unclosed;
  statement.lead = statement.span.begin;
  statement.span.begin = opener.begin;
  inSchema_ = false;
  endAt(statement, end, end);
}

std::vector<Statement> splitScript(const Syntax& syntax, Text text, std::uint32_t input,
                                   unsigned threads) {
  // Each part starts at a guess: just after a `;` that ends a line. The part before confirms it.
  constexpr size_t kSmallestPart = size_t{256} << 10U;
  const size_t parts =
      threads == 1 ? 1 : std::clamp<size_t>(text.size() / kSmallestPart, 1, size_t{threads} * 4);
  std::vector<size_t> starts{0};
  for (size_t i = 1; i < parts; ++i) {
    const size_t terminator = text.find(";\n", std::max(starts.back(), text.size() / parts * i));
    if (terminator == Text::npos) break;
    starts.push_back(terminator + 1);
  }
  starts.push_back(text.size());

  struct Part {
    std::optional<Splitter> splitter;
    std::vector<Statement> statements;
  };
  std::vector<Statement> statements;
  std::optional<Splitter> confirmed;
  forEachInOrder<Part>(
      starts.size() - 1, threads,
      [&](size_t i, Part& part) {
        part.statements.clear();
        part.splitter.emplace(syntax, text, starts[i]).splitUntil(starts[i + 1], part.statements);
      },
      [&](size_t i, Part& part) {
        if (confirmed && !confirmed->isFreshAt(starts[i])) {
          confirmed->splitUntil(starts[i + 1], statements);
          return;
        }
        confirmed.emplace(std::move(*part.splitter));
        if (i == 0) statements.swap(part.statements);
        statements.insert(statements.end(), part.statements.begin(), part.statements.end());
      });
  if (syntax.settleStatements != nullptr) syntax.settleStatements(text, statements);
  for (Statement& statement : statements) statement.span.input = input;
  return statements;
}

}  // namespace ddlport
