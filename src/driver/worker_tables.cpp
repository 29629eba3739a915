// CREATE TABLE and DROP TABLE.
#include <algorithm>

#include "catalog/foreign_keys.h"
#include "catalog/mentions.h"
#include "dialects/lake/clients.h"
#include "driver/excerpt.h"
#include "driver/final_state.h"
#include "driver/worker.h"
#include "passes/passes.h"

namespace ddlport {

namespace {

Text schemaAndTable(const TableName& name, Arena& arena) {
  return arena.cat(name.schema.text, name.schema.empty() ? "" : ".", name.table.text);
}

std::string withPlainDollars(Text value) {
  std::string plain(value);
  for (size_t at = plain.find(lake::kLiteralDollar); at != Text::npos;
       at = plain.find(lake::kLiteralDollar, at))
    plain.replace(at, lake::kLiteralDollar.size(), "$");
  return plain;
}

/// The finding at which the parser gave up on the batch's last record; null if it did not.
const Finding* lastStop(const Batch& batch) {
  const size_t first = batch.records.size() < 2 ? 0 : batch.records.end()[-2].findingsEnd;
  for (const Located& each : std::span(batch.findings).subspan(first)) {
    if (stopsReading(each.finding.code)) return &each.finding;
  }
  return nullptr;
}

}  // namespace

Claim Worker::claimOf(const TableName& source, Dialect dialect, const TableName& target) const {
  return {tableKey(target, writesSql_ ? options_.to.value_or(dialect) : dialect),
          tableKey(source, dialect), schemaAndTable(target, arena_)};
}

TableName Worker::targetNameOf(TableName name, Dialect dialect) {
  Reporter ignored(arena_);
  const TableRule noRule;
  Job job = this->job(dialect, noRule, ignored);
  mapName(name, job);
  return name;
}

std::span<const Place> Worker::changesOf(Index definition) {
  if (run_.extension == nullptr) return run_.catalog.foldedChanges(script_, definition);
  const Life* table = run_.catalog.timeline(script_).madeBy({script_.number, definition});
  if (table == nullptr) return {};
  return table->changes;
}

void Worker::settleTurn(Table& table, Converted& result, Reporter& report) {
  const Place own{script_.number, result.statement};
  if (!needsOf(table, own.statement, script_, run_.catalog).empty())
    result.turn = run_.printOrder.turnOf(script_, own.statement, run_.catalog);
  // Between two engines, no foreign key is carried.
  if (writesSql_ && options_.to != table.dialect) return;
  const Place printedAt{script_.number, result.turn.behind};
  const auto whyNotKept = [&](Constraint& key) -> Text {
    const Parent parent = parentOf(key, script_, run_.catalog);
    if (parent.table == nullptr) return {};
    if (std::ranges::count(result.turn.unmetKeys, key.span.begin) > 0)
      return "its parent table cannot be made before this one";
    const Life& life = *parent.table;
    key.parentDefined =
        life.definition != own && life.definition <= printedAt && printedAt < life.end;
    return followParent(key, parent, printedAt, loader_, arena_)
               ? ""
               : "its parent table drops a column that it refers to";
  };
  std::vector<Constraint> kept;
  for (Constraint& each : table.constraints) {
    const Text why = each.kind == Constraint::Kind::ForeignKey ? whyNotKept(each) : "";
    if (why.empty()) {
      kept.push_back(std::move(each));
    } else {
      report(Code::ClauseDropped, each.span, "the `FOREIGN KEY`", why);
    }
  }
  table.constraints = std::move(kept);
}

void Worker::convertTable(Table& table, Converted& result, Reporter& report) {
  TableSettings settings =
      run_.settings.forTable(table.name, syntaxOf(table.dialect).defaultSchema);
  for (const size_t rule : settings.matched) run_.rulesUsed[rule] = true;
  result.policy = settings.policy;
  if (report.failed()) return;
  result.rule = std::move(settings.rule);
  Job job = this->job(table.dialect, result.rule, report);
  readTable(table, job);
  if (options_.describeTables) result.sourceColumns = table.columns;
  if (report.failed() || !writesSql_) return;

  result.keepsFiles = table.external && !table.properties.isOn("external.table.purge");
  const TableName copied = table.likes.empty() ? TableName{} : table.likes[0].source;
  // DWS needs the format and columns for a foreign table, and `migrate` for any.
  if (!table.likes.empty() &&
      (run_.extension != nullptr ||
       (isLake(job.from) && job.to == Dialect::Dws && job.as != TableKind::Table &&
        (table.external || job.as == TableKind::Foreign)))) {
    report(Code::LikeUnresolved, copied.span(), copied.display(), "no input defines it");
  } else if (run_.extension != nullptr) {
    result.attachment = run_.extension->convert(table, job);
  } else {
    writeTable(table, job);
  }
  if (!copied.table.empty() && !report.failed())
    report(Code::LikeKept, copied.span(), copied.display());
  result.serverRoot = job.serverRoot;
  result.exports = job.exports && job.to == Dialect::Dws;
}

Worker::Converted& Worker::converted(Index index) {
  if (last_.statement == index) return last_;
  const Statement& statement = script_.statements[index];
  last_ = {.statement = index, .turn = {.behind = index}, .policy = run_.settings.policy};
  Reporter report(arena_);
  Loader::Loaded loaded = loader_.load(index, changesOf(index), report);
  std::optional<Table>& table = loaded.table;
  last_.unread = std::move(loaded.unread);
  if (table) {
    last_.name = table->name;
  } else if (auto head = parser_.head(statement, script_.context(arena_, report))) {
    last_.name = head->table;
    script_.qualify(last_.name, statement);
  }
  last_.selected = last_.name.table.empty() ||
                   run_.settings.selects(last_.name, syntaxOf(statement.dialect).defaultSchema);
  const bool isMigrated = table && last_.selected && run_.extension != nullptr;
  if (!table && !report.failed()) {
    last_.skipped = Code::StatementSkipped;
  } else if (isMigrated &&
             !checkFinalState(*table, index, loaded.lost, script_, run_.catalog, report)) {
    last_.selected = !report.findings.empty();
    if (last_.selected) last_.skipped = report.findings.back().code;
  } else if (table && last_.selected) {
    const Life* life =
        isMigrated ? run_.catalog.timeline(script_).tableOf({script_.number, index}) : nullptr;
    if (life != nullptr) loader_.inheritHistory(*table, *life);
    if (options_.to && !isMigrated) settleTurn(*table, last_, report);
    convertTable(*table, last_, report);
    report.apply(last_.policy);
    if (!report.failed()) last_.table = std::move(table);
  }
  last_.findings = std::move(report.findings);
  return last_;
}

Text Worker::whyNotDrop(const Converted& result) const {
  if (!result.table) return "its table is not converted";
  if (result.exports) return "only the table's export is written";
  if (result.keepsFiles && !result.table->external)
    return "at the source it kept the rows, and here it would delete them";
  return {};
}

void Worker::table(Index index) {
  Converted& result = converted(index);
  const Statement& statement = script_.statements[index];
  if (!result.selected) return;
  report_.findings = std::move(result.findings);
  // The source engine itself runs a query as well as any other definition.
  if (!options_.to && std::erase_if(report_.findings, [](const Finding& f) {
                        return f.code == Code::QueryNotTranslated;
                      }) > 0)
    return;
  const Span place = result.name.table.empty() ? firstWord(statement) : result.name.span();
  const size_t start = batch_.sql.size();
  bool replaces = false;
  if (result.table && printer_ != nullptr) {
    if (result.table->replace && !result.table->replacesItself && writesSql_ &&
        run_.extension == nullptr) {
      const Text why = whyNotDrop(result);
      replaces = why.empty() && printer_->drop(batch_.sql, *result.table, true);
      if (!replaces)
        report_(Code::DropSkipped, firstWord(statement), "`OR REPLACE`",
                why.empty() ? "the output never replaces a data set" : why);
    }
    printer_->table(batch_.sql, *result.table);
  }
  Record& record = finish(index, place, result.policy, result.skipped);
  record.definesTable = result.skipped == Code::None;
  record.table = schemaAndTable(result.name, arena_);
  record.attachment = std::move(result.attachment);
  if (result.table) {
    record.behind = result.turn.behind;
    record.rank = result.turn.rank;
    record.ifNotExists = result.table->ifNotExists;
    record.claim = claimOf(result.name, statement.dialect, result.table->name);
    record.replaces =
        replaces || result.table->replacesItself || (result.table->replace && !writesSql_);
    if (!result.serverRoot.empty())
      record.server = {arena_.keep(result.table->storage.server.text), result.serverRoot};
  }
  if (options_.describeTables && record.definesTable) describe(result, record, start);
  for (Loader::UnreadChange& change : result.unread) {
    report_.findings = std::move(change.findings);
    finish(change.statement, firstWord(script_.statements[change.statement]), result.policy);
  }
  const bool changesLost = !result.table && options_.to && result.skipped == Code::None;
  for (const Place change :
       changesLost ? run_.catalog.foldedChanges(script_, index) : std::span<const Place>()) {
    const Statement& folded = script_.statements[change.statement];
    if (folded.kind != StatementKind::Alter || run_.extension != nullptr) continue;
    report_(Code::AlterSkipped, firstWord(folded), result.name.display(),
            "the table is not converted");
    finish(change.statement, firstWord(folded), result.policy, Code::AlterSkipped);
  }
  last_ = {};
}

void Worker::describe(const Converted& result, Record& record, size_t sqlStart) {
  const Statement& statement = script_.statements[result.statement];
  record.result = std::make_unique<TableResult>();
  TableResult& described = *record.result;
  described.file = script_.source.name();
  described.sourceName = record.table;
  described.nameRange = record.place;
  described.range = cursor_.at(statement.span);
  described.source = shownText(script_, statement, statement.span, lastStop(batch_));
  if (findInvalidUtf8(described.source) != Text::npos)
    std::ranges::replace_if(described.source, [](char c) { return !isAscii(c); }, '?');
  described.sql = trim(Text(batch_.sql).substr(sqlStart));
  described.columns.reserve(result.sourceColumns.size());
  for (const Column& column : result.sourceColumns) {
    const Span span{column.name.span.begin, std::max(column.name.span.end, column.type.span.end)};
    described.columns.push_back(
        {.sourceName = std::string(column.name.text),
         .sourceType = spellType(statement.dialect, column),
         .comment = withPlainDollars(column.comment),
         .range = cursor_.at(span.end - span.begin < 1000 ? span : column.name.span)});
  }
  if (!result.table || !writesSql_) return;
  described.targetName = result.table->name.display();
  described.foreign = result.table->external;
  for (const Column& column : result.table->columns) {
    const bool isAdded = column.origin >= described.columns.size();
    if (isAdded) continue;
    ColumnResult& mapped = described.columns[column.origin];
    mapped.targetName = column.name.text;
    printer_->type(mapped.targetType, column);
    mapped.reason = column.reason;
  }
}

void Worker::drop(Index index) {
  Text remarks;
  const Parsed parsed = loader_.parse(script_, index, report_, &remarks);
  const auto* drop = std::get_if<Drop>(&parsed);
  if (drop == nullptr || report_.failed()) {
    finish(index, firstWord(script_.statements[index]), run_.settings.policy);
    return;
  }
  for (const TableName& name : drop->tables)
    dropOne(index, name, *drop, std::exchange(remarks, {}));
  report_.findings.clear();
}

void Worker::dropOne(Index index, TableName name, const Drop& drop, Text remarks) {
  const Statement& statement = script_.statements[index];
  script_.qualify(name, statement);
  if (!run_.settings.selects(name, syntaxOf(statement.dialect).defaultSchema)) return;
  const NameKey key = tableKey(name, statement.dialect);
  const Place place{script_.number, index};
  const Life* earlier = script_.timeline().before(key, place);
  const Life* later = script_.timeline().after(key, place);
  // Before any definition, it is meant for the table that the file is about to make again.
  const Life* meant = earlier != nullptr ? earlier : later;
  // `migrate` takes the tables as they are in the end.
  if (run_.extension != nullptr &&
      (meant != nullptr || run_.catalog.timeline(script_).before(key, place) != nullptr))
    return;

  Table target{.name = name};
  Text why = meant == nullptr ? "the file does not define that table" : "";
  if (writesSql_ && why.empty()) {
    const Converted& result = converted(meant->definition.statement);
    why = whyNotDrop(result);
    target.external = result.table && result.table->external;
    target.name = targetNameOf(name, statement.dialect);
    if (result.table && result.table->name.schema.empty())
      target.name = {.table = target.name.table};
    const size_t start = batch_.sql.size();
    printer_->remarks(batch_.sql, "", remarks);
    if (why.empty() && !printer_->drop(batch_.sql, target, drop.ifExists || earlier == nullptr))
      why = "the output never replaces a data set";
    if (why.empty() && !drop.extra.empty())
      report_(Code::ClauseDropped, drop.extra,
              cat('`', upper(script_.source.text(drop.extra)), '`'),
              "a DROP deletes no more than its table");
    if (!why.empty() && later == nullptr) batch_.sql.resize(start);
  }
  const bool skipped = writesSql_ && !why.empty();
  if (skipped) report_(Code::DropSkipped, name.span(), "the `DROP`", why);
  Record& record =
      finish(index, name.span(), run_.settings.policy, skipped ? Code::DropSkipped : Code::None);
  record.table = arena_.keep(name.display());
  if (skipped) return;
  record.claim = claimOf(name, statement.dialect, target.name);
  record.claim.releases = true;
}

}  // namespace ddlport
