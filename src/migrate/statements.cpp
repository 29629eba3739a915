#include "migrate/plan.h"
#include "passes/passes.h"

namespace ddlport::kit {

Job aidJob(const Job& job, Dialect from, Dialect to, Reporter& report) {
  return {.settings = job.settings,
          .rule = job.rule,
          .surroundings = job.surroundings,
          .arena = job.arena,
          .report = report,
          .from = from,
          .to = to,
          .as = TableKind::Foreign,
          .mapping = Mapping::Safe,
          .aid = true};
}

Text spellName(Dialect dialect, const Name& name, const Job& job) {
  if (!syntaxOf(dialect).mustQuote(name.text)) return name.text;
  std::string quoted;
  dialectInfo(dialect).printer->name(quoted, name);
  return job.arena.keep(quoted);
}

TableName aidName(const TableName& name, Text suffix, Dialect dialect, const Job& job) {
  Reporter ignored(job.arena);
  Job fitting = aidJob(job, dialect, dialect, ignored);
  TableName aid{.table = {job.arena.cat(name.table.text, suffix)}};
  mapName(aid, fitting);
  return {name.catalog, name.schema, aid.table};
}

void claimAid(Plan& plan, const TableName& aid, Dialect dialect, const Job& job) {
  // An aid in the source's engine is told apart from a target table of the same name.
  const std::uint64_t key = tableKey(aid, dialect) + (dialect == job.to ? 0 : 1);
  plan.claims.push_back({key, ~tableKey(job.sourceName, job.from), job.arena.keep(aid.display())});
  if (dialect == job.from && job.surroundings.definesTable(tableKey(aid, dialect))) {
    job.report(Code::NameClash, job.sourceName.span(), aid.display(), "among the inputs");
  }
}

Table bareCopy(const Table& table) {
  Table copy{.dialect = table.dialect,
             .name = table.name,
             .span = table.span,
             .external = table.external,
             .partitionKeys = table.partitionKeys,
             .storage = table.storage};
  copy.columns.reserve(table.columns.size());
  for (const Column& column : table.columns) {
    copy.columns.push_back({.name = column.name,
                            .type = column.type,
                            .partition = column.partition,
                            .origin = column.origin});
  }
  return copy;
}

void defineForeignAid(Plan& plan, const Table& aid, const Job& aidJob) {
  const Printer& dws = *dwsDialect().printer;
  dws.drop(plan[Step::DwsCleanup], aid, true);
  plan[Step::DwsTables].append(plan[Step::DwsCleanup]);
  dws.table(plan[Step::DwsTables], aid);
  plan[Step::DwsTables].push_back('\n');
  plan.servers.emplace_back(aidJob.arena.keep(aid.storage.server.text), aidJob.serverRoot);
}

void appendCast(std::string& out, Text expression, const Type& type) {
  append(out, "CAST(", expression, " AS ");
  dwsDialect().printer->type(
      out, {.type = type.isText() && type.size >= 0 ? Type{.kind = TypeKind::Varchar} : type});
  out.push_back(')');
}

void appendLedgeredInsert(std::string& out, const Table& into, Text expressions,
                          const TableName& from, Text where, const Job& job) {
  const Printer& dws = *dwsDialect().printer;
  std::string run;
  std::string table;
  dws.string(run, job.options.runId.empty() ? "default" : job.options.runId);
  dws.string(table, into.name.display());
  const std::string pending = cat("WHERE NOT EXISTS (SELECT 1 FROM ", kLedger,
                                  " WHERE run_id = ", run, " AND table_name = ", table, ')');
  // The lock keeps two people who run the step at once from both finding no row.
  append(out, "START TRANSACTION;\nLOCK TABLE ", kLedger, " IN EXCLUSIVE MODE;\nINSERT INTO ");
  dws.tableName(out, into.name);
  out.append(" (");
  appendEach(out, into.columns, ", ", [&](const Column& column) { dws.name(out, column.name); });
  append(out, ")\nSELECT\n  ", expressions, "\nFROM ");
  dws.tableName(out, from);
  append(out, '\n', pending, where.empty() ? "" : cat("\n  AND (", where, ')'), ";\nINSERT INTO ",
         kLedger, " (run_id, table_name)\nSELECT ", run, ", ", table, '\n', pending,
         ";\nCOMMIT;\n\n");
}

}  // namespace ddlport::kit
