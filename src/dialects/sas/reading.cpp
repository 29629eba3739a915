// What a data set's formats say about its columns, and whether SAS would take it.
#include "analysis/analysis.h"
#include "dialects/sas/formats.h"
#include "dialects/sas/sas.h"

namespace ddlport::sas {

void resolveTypes(TableDefinition& table, Analysis& /*job*/) {
  for (Column& column : table.columns) {
    if (column.type.is(TypeKind::Date) && column.format.empty() && !column.typedByOption)
      column.format = "DATE9.";
    if (!column.type.is(TypeKind::SasNumber, TypeKind::Date) || column.typedByOption ||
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

void validate(TableDefinition& table, Analysis& job) {
  if (!job.isChecking()) return;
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
        !column.typedByOption) {
      job.refuse(column.name.span, "only a character column takes a `$` format, and no other");
    }
  }
}

}  // namespace ddlport::sas
