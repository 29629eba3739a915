// SAS as a source, then as a target.
#include "passes/passes.h"

#include <algorithm>

#include "dialects/sas/formats.h"
#include "dialects/sas/sas.h"

namespace ddlport::sas {

void resolveTypes(Table& table, Job& /*job*/) {
  for (Column& column : table.columns) {
    if (column.type.is(TypeKind::Date) && column.format.empty() && *column.reason == '\0')
      column.format = "DATE9.";
    if (!column.type.is(TypeKind::SasNumber, TypeKind::Date) || *column.reason != '\0' ||
        column.format.empty())
      continue;
    const FormatSpec format(column.format);
    column.type.kind = format.kind();
    if ((format.name.empty() || sameWord(format.name, "f")) && format.decimals == 0)
      column.type.size = format.width;
  }
  const Constraint* key = table.primaryKey();
  for (const Name& name : key != nullptr ? key->columns : std::vector<Name>{}) {
    if (Column* column = table.column(name.text)) column->notNull = NotNull::Enforced;
  }
}

void validate(Table& table, Job& job) {
  if (job.options.to) return;
  const auto checkLength = [&](const Name& name, size_t longest) {
    if (name.text.size() > longest && !name.templated)
      job.refuse(name.span, cat("the name is longer than ", longest, " bytes"));
  };
  checkLength(table.name.schema, 8);
  checkLength(table.name.table, 32);
  for (const Column& column : table.columns) {
    checkLength(column.name, 32);
    if (column.comment.size() > 256) job.refuse(column.commentSpan, "a label is at most 256 bytes");
    if (!column.format.empty() && column.format.starts_with('$') != column.type.isText() &&
        *column.reason == '\0') {
      job.refuse(column.name.span, "only a character column takes a `$` format, and no other");
    }
  }
}

void honourSasfmt(Table& table, Job& job) {
  if (table.external || !table.storage.location.empty() || job.as == TableKind::Foreign) {
    job.report(job.as == TableKind::Foreign ? Code::CannotReadInPlace : Code::StartsEmpty,
               table.name.span(), "SAS", "a data set has a file of its own");
  }
  table.external = false;
  if (!isLake(job.from)) return;
  for (Column& column : table.columns) {
    if (column.format.empty() || !column.type.isText()) continue;
    const FormatSpec format(column.format);
    column.type = {format.character ? TypeKind::Varchar : format.kind(),
                   format.character ? format.width : -1, -1, column.type.span};
    column.reason = "given by its SASFMT property";
    column.settled = true;
  }
}

void mapLayout(Table& table, Job& job) {
  const auto all = [](const Property& /*property*/) { return true; };
  if (!table.likes.empty() && (table.likes.size() > 1 || !table.columns.empty())) {
    job.report(Code::LikeUnresolved, table.likes[0].source.span(), table.likes[0].source.display(),
               "no input defines it");
  }
  dropWarehouseLayout(table, job);
  flattenPartitions(table, job);
  if (table.buckets)
    job.report(Code::LayoutDropped, table.buckets->span, "the buckets", job.source().title);
  table.buckets.reset();
  dropClauses(table, job, [](Clause::Kind /*kind*/) { return false; });
  dropProperties(table.properties, job, all);
  dropConstraints(table, job, [&](const Constraint& constraint) -> Text {
    if (constraint.kind == Constraint::Kind::ForeignKey)
      return "it would tie the data set to another";
    return job.same()            ? ""
           : constraint.enforced ? "SAS compares text without its final blanks"
                                 : "the source does not enforce it, and SAS would";
  });
  mapDefaults(table, job, [](const Column& /*column*/) { return "SAS has no defaults"; });
  size_t width = 0;
  Span capped;
  for (Column& column : table.columns) {
    if (column.notNull == NotNull::Informational)
      dropNotNull(column, job, "the source does not enforce it");
    if (column.type.isText() && !job.same())
      dropNotNull(column, job, "SAS takes a blank string for a missing one");
    width += column.type.isText() ? column.type.size : 8;
    if (capped.empty() && Text(column.reason) == kCappedReason) capped = column.type.span;
  }
  if (!capped.empty())
    job.report(Code::StringCapped, capped, cat(job.options.sasStringLength), cat(width));
}

void fitLabels(Table& table, Job& job) {
  fitComments(table, job, 256, 256);
  for (size_t i = 0; i < table.constraints.size(); ++i) {
    if (table.constraints[i].name.empty())
      table.constraints[i].name = {job.arena.cat("_ic", i + 1, '_')};
  }
}

}  // namespace ddlport::sas
