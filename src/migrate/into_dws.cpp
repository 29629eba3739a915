// From Hive or Spark to DWS: stage if need be, read through a foreign table, insert.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "migrate/aids.h"
#include "migrate/checks.h"
#include "migrate/dws_targets.h"
#include "migrate/ledger.h"
#include "migrate/sql_text.h"
#include "migrate/staging.h"
#include "passes/passes.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

/// Why the rows must be staged although DWS could define a foreign table over them.
Text whyStage(const Table& source, const Job& job) {
  const Format format = source.storage.format;
  const bool columnar = format == Format::Orc || format == Format::Parquet;
  // The files hold an instant as a wall-clock time, which repeats once a year in most zones.
  const bool filesHoldInstants =
      columnar && job.from == Dialect::Spark && isOneOf(job.options.timeZone, "utc gmt etc/utc");
  if (job.rule.stage.value_or(false)) return "`stage` is set for it";
  for (const Column& column : source.columns) {
    if (needsJson(column) && !(columnar && job.options.jsonColumns))
      return "nested values must become JSON";
    if (column.type.is(TimestampTz) && !filesHoldInstants) return "its instants need their offsets";
  }
  const bool isSparkText = !source.storage.provider.empty() && !columnar;
  if (format == Format::Json || isSparkText) return "Spark and Hive read such text more leniently";
  return {};
}

void checkMovable(const Table& source, const Job& job) {
  const auto lostInJson = [](const Type& type) {
    if (!type.is(Map)) return type.is(Union, Other);
    const Type& key = type.members[0].type;
    return !key.isText() && !key.isNumber() && !key.is(Boolean);
  };
  for (const Column& column : source.columns) {
    if (anyType(column.type, lostInJson))
      job.report(Code::CannotMove, column.type.span,
                 "to_json takes no UNIONTYPE, and loses a map key that is not text or a number");
  }
}

/// Makes `table` a foreign table over its own files; returns why it cannot be one.
Text layOverFiles(Table& table, Job& aid) {
  writeTable(table, aid);
  for (const Finding& finding : aid.report.findings) {
    if (finding.code == Code::CannotReadInPlace)
      return finding.message.substr(finding.message.find(": ") + 2);
    if (finding.code == Code::FolderGuessed)
      return "its folder is only a guess, unless --warehouse is given";
    if (finding.severity == Severity::Error || finding.code == Code::RowsMayDiffer)
      return finding.message;
  }
  return {};
}

/// The foreign table through which DWS reads the rows.
struct Files {
  Table foreign;
  bool staged = false;
};

/// Defines a foreign table over the source's files, or else over staged ones.
Files planFiles(const Table& source, const Table& target, Job& job, Plan& plan) {
  Reporter trial(job.arena);
  std::optional<Job> aid(aidJob(job, job.from, Dialect::Dws, trial));
  Table foreign = bareCopy(source);
  Text why = whyStage(source, job);
  if (why.empty()) why = layOverFiles(foreign, *aid);
  const bool staged = !why.empty();
  if (staged) {
    job.report(Code::Staged, source.name.span(), why);
    checkMovable(source, job);
    const bool sparkCanRead =
        job.from == Dialect::Spark || lake::sparkReadsAsHiveDoes(source, job.options);
    foreign = planStaging(source, sparkCanRead, job, plan);
    trial.findings.clear();
    aid.emplace(aidJob(job, job.from, Dialect::Dws, trial)).namesAreFree = true;
    why = layOverFiles(foreign, *aid);
    if (!why.empty())
      job.report(Code::CannotMove, source.name.span(),
                 cat("DWS cannot read the staged files, as ", why));
  }
  for (const Finding& finding : trial.findings) {
    if (finding.code == Code::HistoryHidden) job.report.findings.push_back(finding);
  }
  if (job.report.failed()) return {};
  foreign.name = aidName(target.name, "_ext", Dialect::Dws, job);
  defineForeignAid(plan, foreign, *aid);
  plan.noteCopy(aid->unmappedLocation, foreign.storage.location);
  return {std::move(foreign), staged};
}

/// The target's column for the source's first partition key; null if the table is one slice.
const Column* findSliceKey(const Table& source, const Table& target) {
  if (source.partitionKeys.empty() || !source.partitionKeys[0].transform.empty()) return nullptr;
  const Column* key = source.column(source.partitionKeys[0].column.text);
  return &*std::ranges::find(target.columns, key->origin, &Column::origin);
}

Move loadOf(const Table& source, const Files& files, const Table& target, const Job& job) {
  std::vector<const Column*> inFiles(source.columns.size());
  for (const Column& column : files.foreign.columns) inFiles[column.origin] = &column;
  const auto valueOf = [&](const Column& column) {
    const Column& read = *inFiles[column.origin];
    std::string value = sqlName(Dialect::Dws, read.name);
    if (files.staged) value = unstaged(value, source.columns[column.origin].type, job);
    return cat(dwsCast(value, read.type, column.type), " AS ", sqlName(Dialect::Dws, column.name));
  };
  // The rows get the target's names and types first, so that a `where` means the same on both.
  const std::string from = cat("\nFROM ", sqlName(Dialect::Dws, files.foreign.name), ") ",
                               sqlName(Dialect::Dws, target.name.table));
  std::string rows = "(SELECT\n  ";
  appendEach(rows, target.columns, ",\n  ", [&](const Column& each) { rows += valueOf(each); });
  rows.append(from);
  std::string names;
  appendEach(names, target.columns, ", ",
             [&](const Column& each) { names += sqlName(Dialect::Dws, each.name); });

  Move move{.table = target.name,
            .lakeTable = source.name,
            .folder = files.foreign.storage.location,
            .nameInFormat1 = target.name.display(),
            .insert = cat("INSERT INTO ", sqlName(Dialect::Dws, target.name), " (", names,
                          ")\nSELECT * FROM ", rows)};
  if (const Column* key = findSliceKey(source, target)) {
    move.sliceKey = key->name;
    move.slice = sliceOf(sqlName(Dialect::Dws, key->name), key->type);
    move.sliceSource = job.rule.where ? rows : cat("(SELECT ", valueOf(*key), from);
  }
  return move;
}

}  // namespace

std::unique_ptr<Plan> planIntoDws(Table& table, Job& job) {
  auto plan = std::make_unique<Plan>();
  const Table source = bareCopy(table);
  if (job.as != TableKind::Foreign) job.as = TableKind::Table;
  table.ifNotExists = true;
  refuseWorkSchema(table.name, job);
  if (!job.report.failed()) writeTable(table, job);
  if (!job.report.failed()) refuseWorkSchema(table.name, job);
  if (job.report.failed()) return plan;

  plan->schema = table.name.schema.text;
  appendDwsTable((*plan)[Step::DwsTables], table);
  if (table.external) {
    plan->servers.emplace_back(job.arena.keep(table.storage.server.text), job.serverRoot);
    plan->noteCopy(job.unmappedLocation, table.storage.location);
    append((*plan)[Step::DwsTables], requirePlannedColumns(table), '\n');
  } else {
    const Files files = planFiles(source, table, job, *plan);
    if (job.report.failed()) return plan;
    appendLoad((*plan)[Step::Load], loadOf(source, files, table, job), requirePlannedColumns(table),
               job);
  }

  CheckedTable checked{.inLake = source.name, .inDws = table.name};
  checked.columns.reserve(table.columns.size());
  for (const Column& column : table.columns) {
    const Column& original = source.columns[column.origin];
    checked.columns.push_back({original.name.text, valueInLake(original, job.from),
                               sqlName(Dialect::Dws, column.name), &original.type, &column.type});
  }
  appendChecks(*plan, checked, job);
  return plan;
}

}  // namespace ddlport::kit
