// SAS as a target.
#include <algorithm>

#include "dialects/sas/formats.h"
#include "dialects/sas/sas.h"
#include "lowering/passes.h"

namespace ddlport::sas {

void honourSasfmt(TablePlan& table, Lowering& job) {
  if (job.as == TableKind::Foreign) {
    job.report(diag::CannotReadInPlace, table.name.span(), job.target(),
               "a data set has a file of its own");
  } else if (table.external || !table.storage.location.empty()) {
    job.report(diag::StartsEmpty, table.name.span());
  }
  table.external = false;
  if (!isLake(job.from)) return;
  for (Column& column : table.columns) {
    if (column.format.empty() || !column.type.isText()) continue;
    const FormatSpec format(column.format);
    column.type = {format.character ? TypeKind::Varchar : format.kind(),
                   format.character ? format.width : -1, -1, column.type.span};
    table.typeChoices[column.id] = {.reason = "given by its SASFMT property", .isFinal = true};
  }
}

void mapLayout(TablePlan& table, Lowering& job) {
  if (!table.likes.empty() && (table.likes.size() > 1 || !table.columns.empty())) {
    refuseUnknownLike(table, job.report);
  }
  dropWarehouseLayout(table, job);
  flattenPartitions(table, job);
  if (table.buckets)
    job.report(diag::LayoutDropped, table.buckets->span, "the buckets", job.source().title());
  table.buckets.reset();
  dropClauses(table, job, [](Clause::Kind /*kind*/) { return false; });
  dropAllProperties(table.properties, job);
  dropConstraints(table, job, [&](const Constraint& constraint) -> Text {
    if (constraint.kind == Constraint::Kind::ForeignKey)
      return "it would tie the data set to another";
    return job.staysInDialect()  ? ""
           : constraint.enforced ? "SAS compares text without its final blanks"
                                 : "the source does not enforce it, and SAS would";
  });
  mapDefaults(table, job, [](const Column& /*column*/) { return "SAS has no defaults"; });
  size_t width = 0;
  Span capped;
  for (Column& column : table.columns) {
    if (column.notNull == NotNull::Informational)
      dropNotNull(column, job, "the source does not enforce it");
    if (column.type.isText() && !job.staysInDialect())
      dropNotNull(column, job, "SAS takes a blank string for a missing one");
    width += column.type.isText() ? column.type.size : 8;
    if (capped.empty() && Text(table.typeChoices[column.id].reason) == kCappedReason)
      capped = column.type.span;
  }
  if (!capped.empty()) job.report(diag::StringCapped, capped, job.options.sasStringLength, width);
}

void fitLabels(TablePlan& table, Lowering& job) {
  fitComments(table, job);
  for (size_t i = 0; i < table.constraints.size(); ++i) {
    if (table.constraints[i].name.empty())
      table.constraints[i].name = {job.arena.cat("_ic", i + 1, '_')};
  }
}

}  // namespace ddlport::sas
