#include "migrate/assembler.h"

#include <algorithm>

#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "migrate/dws_targets.h"
#include "migrate/ledger.h"

namespace ddlport::kit {
namespace {

constexpr std::array<Text, kSteps> kStepNames{"stage",   "stage",   "server", "tables", "load",
                                              "export",  "tables",  "repair", "check",  "check",
                                              "cleanup", "cleanup", "cleanup"};

/// Spark's own readers see no rows in the sub-folders that Tez writes, such as HIVE_UNION_SUBDIR_1.
constexpr Text kReadAsHiveDoes =
    "SET spark.sql.hive.convertMetastoreOrc=false;\n"
    "SET spark.sql.hive.convertMetastoreParquet=false;\n"
    "SET mapreduce.input.fileinputformat.input.dir.recursive=true;\n";

std::string serverTemplate(const std::string& name, const std::string& root) {
  const Uri uri(root);
  std::string out = "CREATE SERVER ";
  dws::printer().name(out, {name});
  append(out, " FOREIGN DATA WRAPPER ", uri.onObs() ? "dfs_fdw" : "hdfs_fdw",
         " OPTIONS (\n  type '", uri.onObs() ? "obs" : "hdfs", "',\n  address ");
  dws::printer().string(out, uri.onObs()                    ? "<OBS endpoint>"
                             : contains(uri.authority, ':') ? uri.authority
                                                            : "<name node host:port>");
  return out + (uri.onObs() ? ",\n  access_key '<access key>',\n  secret_access_key '<secret "
                              "access key>',\n  encrypt 'on'\n);\n\n"
                            : ",\n  hdfscfgpath '<folder of the HDFS client settings>'\n);\n\n");
}

void appendSchema(std::string& out, Dialect engine, Text name, Text comment) {
  if (engine == Dialect::Dws) {
    appendDwsSchema(out, name, comment);
    return;
  }
  engineOf(engine).printer.schema(out, {.dialect = Dialect::Dws,
                                        .name = {.schema = {name}},
                                        .ifNotExists = true,
                                        .comment = comment});
}

}  // namespace

Assembler::Assembler(const Options& options)
    : options_(options),
      lake_(options.from == Dialect::Dws ? options.to.value_or(Dialect::Hive) : options.from) {}

void Assembler::addSchema(const std::string& name, const std::string& comment) {
  if (name.empty()) return;
  std::string& known = schemas_[name];
  if (!comment.empty()) known = comment;
}

void Assembler::addTable(TableScripts& table) {
  addSchema(table.schema, {});
  for (const auto& [name, root] : table.servers) {
    std::string& known = contents_.servers[std::string(name)];
    if (root.size() > known.size()) known = root;
  }
  hasTimePartitions_ = hasTimePartitions_ || table.hasTimePartitions;
  if (!table.copyFrom.empty()) contents_.copies.emplace_back(table.copyFrom, table.copyTo);
  if (!table.exportFolder.empty())
    contents_.exports.emplace_back(table.label.substr(0, table.label.size() - 1),
                                   table.exportFolder);
  if (!table[Step::DwsCheck].empty())
    checks_.push_back({std::move(table.label), std::move(table[Step::LakeCheck]),
                       std::move(table[Step::DwsCheck])});
  for (size_t i = 0; i < kSteps; ++i) {
    if (!table.sql[i].empty()) pieces_[i].push_back(std::move(table.sql[i]));
  }
}

std::vector<KitFile> Assembler::finish(const Summary& summary) {
  std::ranges::stable_sort(checks_, {}, &Checks::label);
  for (Checks& checks : checks_) {
    pieces(Step::LakeCheck).push_back(std::move(checks.lake));
    pieces(Step::DwsCheck).push_back(std::move(checks.dws));
  }
  for (const auto& [name, root] : contents_.servers)
    pieces(Step::Server).push_back(serverTemplate(name, root));
  const auto prepend = [&](Step step, std::string sql) {
    pieces(step).insert(pieces(step).begin(), std::move(sql));
  };
  const Dialect target = options_.from == Dialect::Dws ? lake_ : Dialect::Dws;
  if (summary.converted > 0 && target == Dialect::Dws)
    prepend(Step::DwsTables, cat(schemas(target), rememberExistingTables()));
  if (summary.converted > 0 && target != Dialect::Dws) prepend(Step::LakeTables, schemas(target));
  if (!pieces(Step::Load).empty() || !pieces(Step::Export).empty())
    prepend(Step::DwsTables, workSchema(Dialect::Dws) + ledgerDefinition(options_));
  for (const Step stage : {Step::HiveStage, Step::SparkStage}) {
    if (!pieces(stage).empty()) prepend(stage, workSchema(dialectOf(stage)) + '\n');
  }

  std::vector<KitFile> files;
  for (size_t i = 0; i < kSteps; ++i) {
    if (pieces_[i].empty()) continue;
    const auto step = static_cast<Step>(i);
    const Dialect engine = dialectOf(step);
    const std::string name = cat(files.size() < 9 ? "0" : "", files.size() + 1, '-',
                                 dialectName(engine), '-', kStepNames[i], ".sql");
    prepend(step, preamble(step, engine));
    contents_.scripts.push_back({step, engine, name});
    files.push_back({name, std::move(pieces_[i])});
  }
  contents_.summary = summary;
  files.push_back({"README.md", {writeReadme(contents_, options_)}});
  return files;
}

Dialect Assembler::dialectOf(Step step) const {
  if (step == Step::HiveStage || step == Step::HiveCleanup) return Dialect::Hive;
  if (step == Step::SparkStage || step == Step::SparkCleanup) return Dialect::Spark;
  return step == Step::LakeTables || step == Step::Repair || step == Step::LakeCheck ? lake_
                                                                                     : Dialect::Dws;
}

std::string Assembler::preamble(Step step, Dialect engine) const {
  std::string out = cat(kKitMark, purposeOf(step), "\n-- See README.md for how to run it.\n");
  if (engine == Dialect::Dws) out.append("\\set ON_ERROR_STOP on\n");
  if (engine != Dialect::Hive) append(out, "SET TIME ZONE '", options_.timeZone, "';\n");
  if (engine == Dialect::Dws) out.append("SET client_encoding = 'UTF8';\n");
  // Vectorised, Hive 3.1 casts the date 0001-01-01 to '0001-01-03'.
  if (engine == Dialect::Hive && (step == Step::HiveStage || step == Step::LakeCheck))
    out.append("SET hive.vectorized.execution.enabled=false;\n");
  if (engine == Dialect::Hive && step == Step::LakeCheck)
    out.append("SET hive.compute.query.using.stats=false;\n");
  // A HiveServer2 with authorisation refuses this setting, so it is made only where it must be.
  if (engine == Dialect::Hive && step == Step::Repair && hasTimePartitions_)
    out.append("SET hive.msck.path.validation=ignore;\n");
  if (step == Step::SparkStage && lake_ == Dialect::Hive) out.append(kReadAsHiveDoes);
  return out + '\n';
}

std::string Assembler::workSchema(Dialect engine) const {
  std::string out;
  appendSchema(out, engine, options_.workSchema, {});
  return out;
}

std::string Assembler::schemas(Dialect target) const {
  std::string out;
  for (const auto& [name, comment] : schemas_) {
    if (name != engineOf(target).syntax.defaultSchema) appendSchema(out, target, name, comment);
  }
  return out.empty() ? out : out + '\n';
}

}  // namespace ddlport::kit
