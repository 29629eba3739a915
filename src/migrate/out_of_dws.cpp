// From DWS to Hive or Spark: export through a foreign table, and lay an external table over it.
#include <algorithm>

#include "dialects/dws/dws.h"
#include "migrate/aids.h"
#include "migrate/checks.h"
#include "migrate/lake_targets.h"
#include "migrate/ledger.h"
#include "migrate/sql_text.h"
#include "migrate/staging.h"
#include "passes/passes.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

constexpr size_t kMostPartitionKeys = 4;

/// Whether the target can read a foreign table's files where they are, and gets the same rows.
bool readsInPlace(const Table& table, const Job& job) {
  if (table.storage.access == Storage::Access::Write) return true;
  if (job.rule.stage.value_or(false) || job.rule.where) return false;
  Reporter trial(job.arena);
  Job attempt = aidJob(job, job.from, job.to, trial);
  Table copy = bareCopy(table);
  writeTable(copy, attempt);
  return std::ranges::none_of(trial.findings, [](const Finding& finding) {
    return finding.severity == Severity::Error || finding.code == Code::RowsMayDiffer ||
           finding.code == Code::CsvStrings;
  });
}

/// The source column as the export's type.
std::string exported(const Column& source, const Type& type) {
  std::string expression = sqlName(Dialect::Dws, source.name);
  // These two have no direct cast.
  if (source.type.is(Money) && !type.is(Decimal))
    expression = cat("CAST(", expression, " AS NUMERIC)");
  if (source.type.is(Blob)) expression = cat("CAST(", expression, " AS RAW)");
  return dwsCast(expression, source.type, type);
}

void checkWritable(const Column& inLake, const Column& written, const Table& lake, const Job& job) {
  if (inLake.type.is(Int8, Date) || inLake.type.isNested())
    job.report(Code::CannotMove, inLake.type.span, "DWS cannot write the configured type to ORC");
  const bool canPartition =
      dws::isFolderKey(written.type) && lake.partitionKeys.size() <= kMostPartitionKeys;
  if (inLake.partition && !canPartition)
    job.report(Code::CannotMove, inLake.type.span,
               "DWS writes at most 4 partition columns, and none of this type");
  if (inLake.partition && inLake.type.isText() && job.to == Dialect::Hive)
    job.report(Code::RowsMayDiffer, inLake.name.span,
               "Hive shows a NULL in this partition column as `__HIVE_DEFAULT_PARTITION__`");
  if (!sameWord(inLake.name.text, written.name.text))
    job.report(Code::NameRefused, inLake.name.span, inLake.name.text,
               "DWS cannot write it under that name");
}

/// The write-only table is derived from the lake's, so that the files are just what that expects.
Table planExportTable(const Table& source, const Table& lake, Text folder, Job& job, Plan& plan) {
  Reporter own(job.arena);
  Job aid = aidJob(job, job.to, Dialect::Dws, own);
  aid.exports = aid.namesAreFree = true;
  Table table = lake;
  table.storage = {.format = Format::Orc, .location = folder, .access = Storage::Access::Write};
  writeTable(table, aid);
  for (const Finding& finding : own.findings) {
    if (finding.severity == Severity::Error || finding.code == Code::CodecReplaced)
      job.report.findings.push_back(finding);
  }
  if (own.failed()) return table;
  for (size_t i = 0; i < lake.columns.size(); ++i) {
    const Column& column = lake.columns[i];
    checkWritable(column, table.columns[i], lake, job);
    // A folder is named as the column is spelt, and Hive matches ORC's columns in lower case.
    table.columns[i].name.text = column.name.text;
    if (column.partition) table.partitionKeys.push_back({column.name});
  }
  table.name = aidName(source.name, "_export", Dialect::Dws, job);
  defineForeignAid(plan, table, aid);
  return table;
}

Move exportOf(const Table& source, const Table& aid, const Table& lake, const Job& job) {
  TableName oldAid = source.name;
  oldAid.table = fittedName(cat(source.name.table.text, "_export"), Dialect::Dws, job);
  std::string names;
  std::string values;
  for (const Column& column : aid.columns) {
    append(names, names.empty() ? "" : ", ", sqlName(Dialect::Dws, column.name));
    append(values, values.empty() ? "" : ",\n  ",
           exported(source.columns[column.origin], column.type));
  }
  const std::string from = sqlName(Dialect::Dws, source.name);
  Move move{.table = source.name,
            .lakeTable = lake.name,
            .folder = aid.storage.location,
            .nameInFormat1 = oldAid.display(),
            .folderDiffersFromFormat1 = aid.storage.location != job.unmappedLocation,
            .sliceSource = from,
            .insert = cat("INSERT INTO ", sqlName(Dialect::Dws, aid.name), " (", names,
                          ")\nSELECT\n  ", values, "\nFROM ", from)};
  if (aid.partitionKeys.empty()) return move;
  const Column& key = *aid.column(aid.partitionKeys[0].column.text);
  move.sliceKey = source.columns[key.origin].name;
  move.slice = sliceOf(exported(source.columns[key.origin], key.type), key.type);
  return move;
}

/// `written` has the types that the rows have in the files.
CheckedTable checksOf(const Table& source, const Table& written, const Table& lake,
                      const Job& job) {
  std::vector<const Type*> writtenTypes(source.columns.size());
  for (const Column& column : written.columns) writtenTypes[column.origin] = &column.type;
  CheckedTable checked{.inLake = lake.name, .inDws = source.name};
  for (const Column& column : lake.columns) {
    const Column& original = source.columns[column.origin];
    const Type& type = *writtenTypes[column.origin];
    const bool unchanged =
        type.kind == original.type.kind && (type.isText() || type.scale == original.type.scale);
    checked.columns.push_back(
        {original.name.text, valueInLake(column, job.to),
         unchanged ? sqlName(Dialect::Dws, original.name) : exported(original, type), &column.type,
         &type});
  }
  return checked;
}

void planExport(const Table& source, Table& table, Job& job, Plan& plan) {
  const Table lake = bareCopy(table);
  const bool byRun = !job.options.runId.empty();
  const ExportFolder folder = byRun ? partitionByRun(table, job)
                                    : ExportFolder{job.unmappedLocation, table.storage.location};
  const Table aid = planExportTable(source, lake, folder.written, job, plan);
  if (job.report.failed()) return;
  plan.exportFolder = folder.written;
  plan.noteCopy(folder.written, folder.read);
  appendExport(plan[Step::Export], exportOf(source, aid, lake, job), job);
  defineLakeTable(table, folder.read, job, plan);
  CheckedTable checked = checksOf(source, aid, lake, job);
  if (byRun) checked.runFilter = runFilter(job);
  appendChecks(plan, checked, job);
}

void planInPlace(const Table& source, const Table& table, const Job& job, Plan& plan) {
  plan.noteCopy(job.unmappedLocation, table.storage.location);
  defineLakeTable(table, table.storage.location, job, plan);
  // DWS cannot select from a table that it only writes.
  if (source.storage.access != Storage::Access::Write)
    appendChecks(plan, checksOf(source, source, table, job), job);
}

}  // namespace

std::unique_ptr<Plan> planOutOfDws(Table& table, Job& job) {
  auto plan = std::make_unique<Plan>();
  if (job.as == TableKind::Table)
    job.report(Code::RuleInvalid, table.name.span(), "as",
               "the rows arrive as files, under an external table");
  job.as = TableKind::Foreign;
  if (table.external && !readsInPlace(table, job)) {
    table.external = false;
    table.partitionKeys.clear();
    for (Column& column : table.columns) column.partition = false;
  }
  const Table source = bareCopy(table);
  job.namesAreFree = !table.external;
  table.ifNotExists = true;
  refuseWorkSchema(table.name, job);
  if (!job.report.failed()) writeTable(table, job);
  if (!job.report.failed()) refuseWorkSchema(table.name, job);
  if (job.report.failed()) return plan;

  plan->schema = table.name.schema.text;
  if (job.exports) {
    planExport(source, table, job, *plan);
  } else {
    planInPlace(source, table, job, *plan);
  }
  return plan;
}

}  // namespace ddlport::kit
