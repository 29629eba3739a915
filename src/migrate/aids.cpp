#include "migrate/aids.h"

#include "catalog/mentions.h"
#include "dialects/dws/dws.h"
#include "passes/passes.h"

namespace ddlport::kit {

Name fittedName(Text name, Dialect dialect, const Job& job) {
  Reporter ignored(job.arena);
  Job fitting = aidJob(job, dialect, dialect, ignored);
  TableName fitted{.table = {job.arena.keep(name)}};
  mapName(fitted, fitting);
  return fitted.table;
}

TableName aidName(const TableName& table, Text suffix, Dialect dialect, const Job& job) {
  // With the digits and the longest suffix, this stays within DWS's 63 bytes.
  constexpr size_t kLongestStem = 40;
  constexpr int kDigits = 8;
  const std::string stem =
      cat(table.schema.text, table.schema.empty() ? "" : "_", table.table.text);
  std::string name = cat(firstBytes(stem, kLongestStem), '_');
  std::uint64_t hash = hashWord(job.options.runId, tableKey(table, dialect));
  for (int i = 0; i < kDigits; ++i, hash /= 16) name.push_back("0123456789abcdef"[hash % 16]);
  return {.schema = {job.options.workSchema}, .table = fittedName(cat(name, suffix), dialect, job)};
}

void refuseWorkSchema(const TableName& name, const Job& job) {
  if (sameWord(name.schema.text, job.options.workSchema))
    job.report(Code::InWorkSchema, name.span(), name.display());
}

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
                            .defaultValue = column.defaultValue,
                            .partition = column.partition,
                            .origin = column.origin});
  }
  return copy;
}

void defineForeignAid(Plan& plan, const Table& aid, const Job& aidJob) {
  dws::printer().drop(plan[Step::DwsCleanup], aid, true);
  dws::printer().drop(plan[Step::DwsTables], aid, true);
  dws::printer().table(plan[Step::DwsTables], aid);
  plan[Step::DwsTables].push_back('\n');
  plan.servers.emplace_back(aidJob.arena.keep(aid.storage.server.text), aidJob.serverRoot);
}

}  // namespace ddlport::kit
