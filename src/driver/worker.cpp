#include "driver/worker.h"

#include <algorithm>

#include "scan/omissions.h"

namespace ddlport {

using Kind = StatementKind;

namespace {

Code whySkipped(Kind kind) {
  switch (kind) {
    case Kind::Other:
    case Kind::UserType:
      return Code::StatementSkipped;
    case Kind::Title:
      return Code::TitleSkipped;
    case Kind::Include:
      return Code::ScriptNotIncluded;
    default:
      return Code::SettingSkipped;
  }
}

}  // namespace

Worker::Worker(Run& run, const Script& script, Parser& parser, Batch& batch)
    : run_(run),
      options_(run.settings.options),
      script_(script),
      parser_(parser),
      batch_(batch),
      arena_(batch.arena),
      report_(arena_),
      loader_(run.catalog, script, parser, arena_),
      surroundings_(script, run.catalog),
      cursor_(script.source),
      printer_(options_.to ? dialectInfo(*options_.to).printer : nullptr),
      writesSql_(options_.to && options_.to != Dialect::Json) {}

void Worker::convert(Index first, Index end) {
  for (current_ = first; current_ < end; ++current_) statement(current_);
}

void Worker::statement(Index index) {
  const Statement& statement = script_.statements[index];
  switch (statement.kind) {
    case Kind::Table:
    case Kind::DataStep:
      table(index);
      break;
    case Kind::Alter:
    case Kind::Comment:
      if (!run_.catalog.isFolded(script_, index)) alter(index);
      break;
    case Kind::Drop:
      drop(index);
      break;
    case Kind::Schema:
      schema(index);
      break;
    case Kind::UserType:
      userType(index);
      break;
    case Kind::Server:
    case Kind::Use: {
      loader_.parse(script_, index, report_);
      const bool skipped = statement.kind == Kind::Server && !report_.failed();
      if (skipped) report_(Code::SettingSkipped, firstWord(statement), "`CREATE SERVER`");
      finish(index, firstWord(statement), run_.settings.policy,
             skipped ? Code::SettingSkipped : Code::None);
      break;
    }
    case Kind::Omitted:
      omitted(index);
      break;
    case Kind::Garbage:
    case Kind::Unclosed:
      garbage(index);
      break;
    case Kind::Silent:
      break;
    default:
      skip(index);
  }
}

Span Worker::firstWord(const Statement& statement) const {
  const Text sql = script_.source.text(statement.span);
  const auto length =
      static_cast<std::uint32_t>(std::ranges::find_if(firstBytes(sql, 40), isSpace) - sql.begin());
  return {statement.span.begin, statement.span.begin + length};
}

void Worker::skip(Index index) {
  const Statement& statement = script_.statements[index];
  const Text sql = script_.source.text(statement.span);
  const auto assignment = statement.kind == Kind::Set ? assignmentIn(sql) : std::nullopt;
  const bool applied = assignment && (assignment->first.starts_with("hivevar:") ||
                                      statement.dialect == Dialect::Sas);
  Code code = whySkipped(statement.kind);
  if (!checkEncoding(script_, statement, report_) || applied) {
    code = Code::None;
  } else if (options_.to || statement.kind == Kind::Title) {
    // Only words of the language are named, never the statement's own text.
    const Syntax& syntax = syntaxOf(statement.dialect);
    Scanner words = syntax.scanner(sql.substr(0, 100), 0);
    std::string label = upper(words.textOf(words.next()));
    const Verb verb = syntax.verbs.find(label);
    Text object = words.textOf(words.nextSolid());
    while (isOneOf(object, "or replace temporary temp unique"))
      object = words.textOf(words.nextSolid());
    if (verb >= Verb::Create && verb <= Verb::Drop && !object.empty() &&
        std::ranges::all_of(object, isLetter))
      append(label, ' ', upper(object));
    const Text unnamed = statement.kind == Kind::Other ? "this statement" : "a client command";
    report_(code, firstWord(statement), verb != Verb::None ? cat('`', label, '`') : cat(unnamed));
  }
  finish(index, firstWord(statement), run_.settings.policy, code);
}

void Worker::omitted(Index index) {
  const Span span = script_.statements[index].span;
  const Omission omission = omissionOf(script_.source.text(span));
  const bool isCode = omission.advice.empty();
  if (!isCode) {
    report_(Code::NotADefinition, span, omission.what, omission.advice);
  } else if (options_.to) {
    report_(Code::CodeSkipped, span, omission.what);
  }
  finish(index, span, run_.settings.policy, isCode ? Code::CodeSkipped : Code::None);
}

bool Worker::continuesUnparsedLine(Index index) const {
  if (index == 0) return false;
  const Statement& before = script_.statements[index - 1];
  const Text gap = script_.source.text({before.span.end, script_.statements[index].span.begin});
  return before.kind > Kind::Use && !contains(gap, '\n');
}

void Worker::garbage(Index index) {
  const Statement& statement = script_.statements[index];
  const Text sql = script_.source.text(statement.span);
  const Syntax& syntax = syntaxOf(statement.dialect);
  const Span word = firstWord(statement);
  const bool unclosed = statement.kind == Kind::Unclosed;
  const bool table =
      unclosed && Splitter::kindAt(syntax, script_.source.text().substr(0, statement.span.begin),
                                   statement.lead) == Kind::Table;
  if (!checkEncoding(script_, statement, report_)) {
    // That is the cause.
  } else if (unclosed) {
    const char opener = sql[sql.size() > 1 && isLetter(sql[0]) && !isLetter(sql[1]) ? 1 : 0];
    const Text what = opener == '/'              ? "comment"
                      : opener == '`'            ? "name"
                      : contains("'\"$", opener) ? "string"
                                                 : "block";
    report_(Code::Unclosed, {word.begin, word.begin + 1}, what);
  } else if (continuesUnparsedLine(index)) {
    // In SET password=a;b; its first word is part of the secret.
    report_(Code::NotAStatement, word, "this");
  } else {
    Scanner scanner = syntax.scanner(sql, 0);
    const Lexeme first = scanner.next();
    const Span span{word.begin, word.begin + first.end};
    const bool plain = first.type == tok::WORD || first.type == tok::ILLEGAL || first.end == 1;
    report_(Code::NotAStatement, span,
            plain ? cat('`', firstCharacters(scanner.textOf(first), 40), '`') : "this");
    report_.suggest(nearestWord(scanner.textOf(first), {"CREATE", "ALTER", "DROP", "COMMENT",
                                                        "INSERT", "SELECT", "USE", "SET"}));
  }
  Record& record = finish(index, word, run_.settings.policy);
  record.definesTable = table;
  if (unclosed) record.line = Source::Cursor(cursor_).at(statement.lead).line;
}

Job Worker::job(Dialect from, const TableRule& rule, Reporter& report) {
  const Dialect to = writesSql_ ? options_.to.value_or(from) : from;
  return {
      run_.settings,   rule, surroundings_, arena_, report, from, to, rule.as.value_or(options_.as),
      options_.mapping};
}

Record& Worker::finish(Index index, Span place, const Policy& policy, Code skipped) {
  const size_t start = batch_.records.empty() ? 0 : batch_.records.back().sqlEnd;
  if (batch_.sql.size() > start) batch_.sql.push_back('\n');
  report_.apply(policy);
  Record& record = batch_.records.emplace_back();
  record.line = cursor_.at(script_.statements[index].span.begin).line;
  record.statement = record.behind = current_;
  record.place = cursor_.at(place);
  record.span = place;
  record.policy = policy;
  record.skipped = skipped;
  for (Finding& finding : report_.findings) {
    if (finding.span.empty()) finding.span = place;
  }
  const auto begin = [](const Finding& finding) { return finding.span.begin; };
  if (!std::ranges::is_sorted(report_.findings, {}, begin))
    std::ranges::stable_sort(report_.findings, {}, begin);
  for (const Finding& finding : report_.findings)
    batch_.findings.push_back({finding, cursor_.at(finding.span)});
  report_.findings.clear();
  record.sqlEnd = batch_.sql.size();
  record.findingsEnd = batch_.findings.size();
  return record;
}

}  // namespace ddlport
