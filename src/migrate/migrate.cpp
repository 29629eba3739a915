// The function of migrate.h.
#include "ddlport/migrate.h"

#include "ddlport/report.h"
#include "driver/driver.h"
#include "migrate/planner.h"
#include "settings/file_rules.h"

namespace ddlport {
namespace kit {
namespace {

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
  RunSettings settings(described, engineOf);
  settings.policy.deny(diag::UndefinedVariable);
  // The kit does what these ask the user to do.
  settings.policy.allow(diag::StartsEmpty);
  settings.policy.allow(diag::RepairPartitions);
  settings.policy.allow(diag::NameNodeOmitted);
  kit::Assembler assembler(described);
  Report report(described, sink);
  const auto makePlanner = [&](Worker& worker) { return kit::makePlanner(worker, assembler); };
  Kit kit{.summary = drive(inputs, settings, report, makePlanner)};
  kit.files = assembler.finish(kit.summary);
  kit.files.push_back({"report.html", report.finish(kit.summary, Report::Form::Html)});
  return kit;
}

}  // namespace ddlport
