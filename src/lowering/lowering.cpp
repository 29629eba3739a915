#include "lowering/lowering.h"

namespace ddlport {

LoweringRequest configuredRequest(const TableContext& context) {
  const Options& options = context.options;
  return {options.to.value_or(options.from), context.rule.as.value_or(options.as), options.mapping};
}

TablePlan lower(const TableDefinition& source, const TableContext& context,
                const LoweringRequest& request) {
  TablePlan plan{source, source.files};
  plan.typeChoices.resize(plan.columns.size());
  plan.replacesTable = std::exchange(plan.replace, false);
  Reporter losses(context.arena);
  Lowering job{context, request, losses, source.dialect};

  job.source().asSource.handOver(plan, job);
  const std::span<const LoweringPass> passes = job.target().asTarget.lowering;
  for (const LoweringPass pass : passes) {
    // Later passes count on earlier ones.
    if (!losses.failed()) pass(plan, job);
  }

  plan.access = std::move(job.access);
  plan.isExport = job.isExport;
  plan.writesExport = job.writesExport();
  plan.losses = std::move(losses.findings);
  return plan;
}

}  // namespace ddlport
