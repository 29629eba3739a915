// From DWS to Hive or Spark: export through a foreign table, and lay an external table over it.
#include <algorithm>

#include "dialects/dws/dws.h"
#include "migrate/plan.h"
#include "passes/passes.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

/// Whether the target can read a foreign table's files where they are, and gets the same rows.
bool readsInPlace(const Table& table, const Job& job) {
  if (!table.external) return false;
  if (table.storage.access == Storage::Access::Write) return true;
  Reporter trial(job.arena);
  Job attempt = aidJob(job, job.from, job.to, trial);
  Table copy = bareCopy(table);
  writeTable(copy, attempt);
  const auto differs = [](const Finding& f) {
    return f.severity == Severity::Error || f.code == Code::RowsMayDiffer ||
           f.code == Code::CsvStrings;
  };
  return !job.rule.stage.value_or(false) && !job.rule.where &&
         std::ranges::none_of(trial.findings, differs);
}

/// The source column as the export's type.
Text exported(const Column& source, const Type& type, const Job& job) {
  Text expression = spellName(Dialect::Dws, source.name, job);
  // These two have no direct cast.
  if (source.type.is(Money) && !type.is(Decimal))
    expression = job.arena.cat("CAST(", expression, " AS NUMERIC)");
  if (source.type.is(Blob)) expression = job.arena.cat("CAST(", expression, " AS RAW)");
  std::string cast;
  appendCast(cast, expression, type);
  return job.arena.keep(cast);
}

/// The write-only table is derived from the lake's, so that the files are just what that expects.
Table exportTable(const Table& source, const Table& lake, Job& job, Plan& plan) {
  Reporter own(job.arena);
  Job aid = aidJob(job, job.to, Dialect::Dws, own);
  aid.exports = aid.namesAreFree = true;
  Table table = bareCopy(lake);
  table.storage = {
      .format = Format::Orc, .location = job.unmappedLocation, .access = Storage::Access::Write};
  writeTable(table, aid);
  for (const Finding& finding : own.findings) {
    if (finding.severity == Severity::Error || finding.code == Code::CodecReplaced)
      job.report.findings.push_back(finding);
  }
  for (size_t i = 0; i < lake.columns.size() && !own.failed(); ++i) {
    const Column& column = lake.columns[i];
    const bool unwritable = column.type.is(Int8, Date) || column.type.isNested();
    if (unwritable || (column.partition && (!dws::isFolderKey(table.columns[i].type) ||
                                            lake.partitionKeys.size() > 4))) {
      job.report(Code::CannotMove, column.type.span,
                 unwritable ? "DWS cannot write the configured type to ORC"
                            : "DWS writes at most 4 partition columns, and none of this type");
    }
    if (column.name.text != table.columns[i].name.text &&
        !sameWord(column.name.text, table.columns[i].name.text)) {
      job.report(Code::NameRefused, column.name.span, column.name.text,
                 "DWS cannot write it under that name");
    }
    // A folder is named as the column is spelt, and Hive matches ORC's columns in lower case.
    table.columns[i].name.text = column.name.text;
    if (column.partition) table.partitionKeys.push_back({column.name});
  }
  table.name = aidName(source.name, "_export", Dialect::Dws, job);
  claimAid(plan, table.name, Dialect::Dws, job);
  if (!own.failed()) defineForeignAid(plan, table, aid);
  return table;
}

void defineLakeTable(const Table& table, const Job& job, Plan& plan) {
  const Printer& printer = *job.target().printer;
  std::string name;
  printer.tableName(name, table.name);
  std::string& out = plan[Step::LakeTables];
  printer.table(out, table);
  // A later run's export is in a new folder.
  if (job.exports && !job.options.runId.empty() && table.partitionKeys.empty()) {
    append(out, "ALTER TABLE ", name, " SET LOCATION ");
    printer.string(out, table.storage.location);
    out.append(";\n");
  }
  out.push_back('\n');
  if (!table.partitionKeys.empty()) append(plan[Step::Repair], "MSCK REPAIR TABLE ", name, ";\n");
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
  writeTable(table, job);
  if (job.report.failed()) return plan;
  plan->schema = table.name.schema.text;
  defineLakeTable(table, job, *plan);
  if (job.unmappedLocation != table.storage.location) {
    plan->copyFrom = job.unmappedLocation;
    plan->copyTo = table.storage.location;
  }
  // DWS cannot select from a table that it only writes.
  if (!job.exports && source.storage.access == Storage::Access::Write) return plan;

  const Table aid = job.exports ? exportTable(source, table, job, *plan) : Table{};
  if (job.report.failed()) return plan;
  std::vector<Checked> columns;
  std::string expressions;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    const Column& original = source.columns[column.origin];
    const Type* type = job.exports ? &aid.columns[i].type : &original.type;
    const Text expression =
        job.exports ? exported(original, *type, job) : spellName(Dialect::Dws, original.name, job);
    append(expressions, i == 0 ? "" : ",\n  ", expression);
    const bool unchanged =
        type->kind == original.type.kind && (type->isText() || type->scale == original.type.scale);
    columns.push_back({original.name.text, spellName(job.to, column.name, job),
                       unchanged ? spellName(Dialect::Dws, original.name, job) : expression,
                       &column.type, type});
  }
  if (job.exports) {
    plan->exportFolder = job.unmappedLocation;
    append((*plan)[Step::Export], "-- After a failure here, empty ");
    appendPrintable((*plan)[Step::Export], plan->exportFolder);
    (*plan)[Step::Export].push_back('\n');
    appendLedgeredInsert((*plan)[Step::Export], aid, expressions, source.name,
                         job.rule.where.value_or(""), job);
  }
  appendChecks(*plan, table.name, source.name, columns, job);
  return plan;
}

}  // namespace ddlport::kit
