#include "passes/passes.h"

namespace ddlport {
namespace {

void run(std::span<const Pass> passes, Table& table, Job& job) {
  for (const Pass pass : passes) {
    const auto& findings = job.report.findings;
    const auto before = static_cast<std::ptrdiff_t>(findings.size());
    pass(table, job);
    const auto isError = [](const Finding& finding) { return finding.severity == Severity::Error; };
    // `check` says all that it can; a conversion stops, as later passes count on earlier ones.
    if (job.options.to && std::any_of(findings.begin() + before, findings.end(), isError)) return;
  }
}

}  // namespace

void readTable(Table& table, Job& job) {
  constexpr std::array<Pass, 3> kFirst{hideTableSecrets, checkColumns, checkReferences};
  run(kFirst, table, job);
  if (!job.options.to || !job.report.failed()) run(job.source().reading, table, job);
  for (size_t i = 0; i < table.columns.size(); ++i)
    table.columns[i].origin = static_cast<std::uint32_t>(i);
}

void writeTable(Table& table, Job& job) {
  job.sourceName = table.name;
  run(job.target().writing, table, job);
}

std::string spellType(Dialect dialect, const Column& column) {
  std::string text;
  dialectInfo(dialect).printer->type(text, column);
  return text;
}

}  // namespace ddlport
