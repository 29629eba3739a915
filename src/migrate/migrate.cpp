#include <algorithm>

#include "base/uri.h"
#include "catalog/file_rules.h"
#include "ddlport/report.h"
#include "dialects/dws/dws.h"
#include "driver/driver.h"
#include "migrate/dws_targets.h"
#include "migrate/kit.h"
#include "migrate/ledger.h"

namespace ddlport {
namespace kit {
namespace {

constexpr std::array<Text, kSteps> kStepNames{"stage",   "stage",   "server", "tables", "load",
                                              "export",  "tables",  "repair", "check",  "check",
                                              "cleanup", "cleanup", "cleanup"};

/// Spark's own readers see no rows in the sub-folders that Tez writes, such as HIVE_UNION_SUBDIR_1.
constexpr Text kReadAsHiveDoes =
    "SET spark.sql.hive.convertMetastoreOrc=false;\n"
    "SET spark.sql.hive.convertMetastoreParquet=false;\n"
    "SET mapreduce.input.fileinputformat.input.dir.recursive=true;\n";

class Assembler final : public Extension {
 public:
  explicit Assembler(const Options& options)
      : options_(options),
        lake_(options.from == Dialect::Dws ? options.to.value_or(Dialect::Hive) : options.from) {}

  std::unique_ptr<Attachment> convert(Table& table, Job& job) const override {
    return options_.from == Dialect::Dws ? planOutOfDws(table, job) : planIntoDws(table, job);
  }

  [[nodiscard]] std::unique_ptr<Attachment> convert(const Schema& schema) const override {
    auto plan = std::make_unique<Plan>();
    plan->schema = schema.name.schema.text;
    plan->schemaComment = schema.comment;
    return plan;
  }

  void accept(Attachment& attachment) override {
    auto& plan = static_cast<Plan&>(attachment);
    if (!plan.schema.empty()) {
      std::string& comment = schemas_[plan.schema];
      if (!plan.schemaComment.empty()) comment = plan.schemaComment;
    }
    for (const auto& [name, root] : plan.servers) {
      std::string& known = contents_.servers[std::string(name)];
      if (root.size() > known.size()) known = root;
    }
    hasTimePartitions_ = hasTimePartitions_ || plan.hasTimePartitions;
    if (!plan.copyFrom.empty()) contents_.copies.emplace_back(plan.copyFrom, plan.copyTo);
    if (!plan.exportFolder.empty())
      contents_.exports.emplace_back(plan.label.substr(0, plan.label.size() - 1),
                                     plan.exportFolder);
    if (!plan[Step::DwsCheck].empty())
      checks_.push_back({std::move(plan.label), std::move(plan[Step::LakeCheck]),
                         std::move(plan[Step::DwsCheck])});
    for (size_t i = 0; i < kSteps; ++i) {
      if (!plan.sql[i].empty()) pieces_[i].push_back(std::move(plan.sql[i]));
    }
  }

  std::vector<KitFile> finish(const Summary& summary) {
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
      if (!pieces(stage).empty()) prepend(stage, workSchema(engineOf(stage)) + '\n');
    }

    std::vector<KitFile> files;
    for (size_t i = 0; i < kSteps; ++i) {
      if (pieces_[i].empty()) continue;
      const auto step = static_cast<Step>(i);
      const Dialect engine = engineOf(step);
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

 private:
  struct Checks {
    std::string label;
    std::string lake;
    std::string dws;
  };

  std::vector<std::string>& pieces(Step step) { return pieces_[static_cast<size_t>(step)]; }

  [[nodiscard]] Dialect engineOf(Step step) const {
    if (step == Step::HiveStage || step == Step::HiveCleanup) return Dialect::Hive;
    if (step == Step::SparkStage || step == Step::SparkCleanup) return Dialect::Spark;
    return step == Step::LakeTables || step == Step::Repair || step == Step::LakeCheck
               ? lake_
               : Dialect::Dws;
  }

  [[nodiscard]] std::string preamble(Step step, Dialect engine) const {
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

  static std::string serverTemplate(const std::string& name, const std::string& root) {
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

  static void appendSchema(std::string& out, Dialect engine, Text name, Text comment) {
    if (engine == Dialect::Dws) {
      appendDwsSchema(out, name, comment);
      return;
    }
    dialectInfo(engine).printer->schema(out, {.dialect = Dialect::Dws,
                                              .name = {.schema = {name}},
                                              .ifNotExists = true,
                                              .comment = comment});
  }

  [[nodiscard]] std::string workSchema(Dialect engine) const {
    std::string out;
    appendSchema(out, engine, options_.workSchema, {});
    return out;
  }

  [[nodiscard]] std::string schemas(Dialect target) const {
    std::string out;
    for (const auto& [name, comment] : schemas_) {
      if (name != syntaxOf(target).defaultSchema) appendSchema(out, target, name, comment);
    }
    return out.empty() ? out : out + '\n';
  }

  const Options& options_;
  Dialect lake_;
  std::array<std::vector<std::string>, kSteps> pieces_;
  std::vector<Checks> checks_;
  std::map<std::string, std::string> schemas_;
  Contents contents_;
  bool hasTimePartitions_ = false;
};

void checkWorkSchema(Text name) {
  constexpr size_t kLongestName = 63;
  if (name.empty() || !isLetter(name[0]) || !isPlainLower(name) || name.size() > kLongestName)
    throw Error("the work schema's name is a small letter, then up to 62 more, digits or _");
  if (isOneOf(name, "public default information_schema") || name.starts_with("pg_"))
    throw Error(cat("the work schema is for ddlport alone, so it cannot be `", name, '`'));
}

}  // namespace
}  // namespace kit

Kit migrate(std::span<const Input> inputs, const Options& options, Sink& sink) {
  const Dialect to = options.to.value_or(options.from);
  if (!(isLake(options.from) && to == Dialect::Dws) &&
      !(options.from == Dialect::Dws && isLake(to))) {
    throw Error("migrate moves rows from Hive or Spark to DWS, or from DWS to Hive or Spark");
  }
  if (options.from == Dialect::Dws && options.as == TableKind::Table)
    throw Error(
        "rows from DWS arrive as files under external tables, so --as table does not apply");
  for (const Input& input : inputs) {
    const FileSettings file = fileSettings(options, input.name);
    if (file.from != options.from && !file.skip)
      throw Error(cat("a kit has one source engine, and ", input.name, " is of another"));
  }
  kit::checkWorkSchema(options.workSchema);
  Options described = options;
  described.describeTables = true;
  Settings settings(described);
  settings.policy.denied.set(static_cast<size_t>(Code::UndefinedVariable));
  // The kit does what these ask the user to do.
  for (const Code code : {Code::StartsEmpty, Code::RepairPartitions, Code::NameNodeOmitted})
    settings.policy.allowed.set(static_cast<size_t>(code));
  kit::Assembler assembler(described);
  Report report(described, sink);
  Kit kit{.summary = drive(inputs, settings, report, &assembler)};
  kit.files = assembler.finish(kit.summary);
  kit.files.push_back({"report.html", report.finish(kit.summary, Report::Form::Html)});
  return kit;
}

}  // namespace ddlport
