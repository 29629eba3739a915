// What a Hive or Spark table's columns really are, and whether the engine would take the table.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "dialects/sas/formats.h"
#include "passes/passes.h"

namespace ddlport::lake {
namespace {

void resolvePartitions(Table& table, Job& job) {
  if (table.partitionKeys.empty() || !table.likes.empty()) return;
  const bool hidden = table.storage.format == Format::Iceberg;
  const ColumnIndex index(table.columns);
  size_t count = 0;
  std::erase_if(table.partitionKeys, [&](const PartitionKey& key) {
    const size_t place = index.find(key.column.text);
    if (place == Text::npos) return true;
    Column& column = table.columns[place];
    if (key.transform == "bucket" && !hidden && !table.buckets &&
        toInt(key.argument).value_or(0) > 0) {
      table.buckets = {{key.column}, {}, toInt(key.argument).value_or(0), table.partitionSpan};
      return true;
    }
    if (!key.transform.empty()) return false;
    const bool repeated = column.settled;
    column.settled = column.partition = !column.type.isNested();
    if (!column.partition || repeated)
      job.invalid(key.column.span, "a partition column is of a plain type, and is named once");
    count += column.partition && !repeated ? 1 : 0;
    return !column.partition || repeated;
  });
  const bool all = count == table.columns.size() && !isTableFormat(table.storage.format);
  if (all) job.invalid(table.partitionSpan, "not every column can be a partition column");
  if (all) table.partitionKeys.clear();
  for (Column& column : table.columns)
    column.partition = std::exchange(column.settled, false) && !all;
  if (!isTableFormat(table.storage.format)) movePartitionColumnsLast(table);
}

void checkHive(const Table& table, const Job& job) {
  const bool two = job.options.hiveVersion == 2;
  if (table.temporary && !table.partitionKeys.empty() && job.options.hiveVersion < 4)
    job.refuse(table.partitionSpan, "a temporary table cannot be partitioned");
  if (table.external && table.storage.acid)
    job.refuse(table.name.span(), "an external table cannot be transactional");
  for (const Column& column : table.columns) {
    const bool hasDefault = column.defaultValue != nullptr;
    if (column.name.text.find_first_of(".:") != Text::npos && !column.name.templated)
      job.refuse(column.name.span, "a column's name cannot hold `.` or `:`");
    if (anyType(column.type, [](const Type& t) { return !holdsInMetastore(t, Dialect::Hive); })) {
      job.refuse(column.type.span, "a struct needs plainly named fields, and a map a plain key");
    }
    if (two && (hasDefault || column.notNull != NotNull::No))
      job.refuse(column.name.span, "Hive 2 has no `NOT NULL` or `DEFAULT`");
    if (hasDefault && column.notNull != NotNull::No)
      job.refuse(column.notNullSpan, "a column takes one constraint");
    if (table.external && (hasDefault || column.notNull == NotNull::Enforced))
      job.refuse(column.name.span, "an external table cannot enforce a constraint");
  }
}

void checkSpark(const Table& table, const Job& job) {
  const Storage& storage = table.storage;
  if (table.external && storage.location.empty() && storage.provider.empty())
    job.refuse(table.name.span(), "an external table needs a `LOCATION`");
  if (!storage.handler.empty()) job.refuse(storage.span, "there is no `STORED BY`");
  if (storage.delimited && storage.format != Format::Text)
    job.refuse(storage.span, "`ROW FORMAT DELIMITED` is only for `TEXTFILE`");
  if (table.buckets &&
      std::ranges::any_of(table.buckets->sort, [](const auto& key) { return key.second; })) {
    job.refuse(table.buckets->span, "buckets are sorted in ascending order only");
  }
  for (const Clause& clause : table.clauses) {
    if (clause.kind == Clause::Kind::Skew) job.refuse(clause.span, "there is no `SKEWED BY`");
  }
  for (const Property& property : table.properties) {
    if (isReservedBySpark(property.key))
      job.refuse(property.span, cat("the property `", property.key, "` is reserved"));
  }
  for (const Column& column : table.columns) {
    if (storage.provider.empty() || !column.type.isNested()) continue;
    if (storage.format <= Format::Csv || storage.format == Format::Lines)
      job.refuse(column.type.span, "this format holds no nested type");
  }
}

}  // namespace

void stringifyCsvColumns(Table& table, Job& job) {
  size_t typed = 0;
  Span first;
  for (Column& column : table.columns) {
    if (column.partition || column.type.is(TypeKind::String)) continue;
    first = typed++ == 0 ? column.type.span : first;
    column.type = {.kind = TypeKind::String, .span = column.type.span};
    column.reason = "OpenCSVSerde reads every column as a string";
  }
  if (typed > 0) job.report(Code::CsvStrings, first, cat(typed));
}

void resolveColumns(Table& table, Job& job) {
  resolvePartitions(table, job);
  // Only table formats enforce anything in Spark, and Hive enforces nothing on an external table.
  const bool enforces = job.from == Dialect::Spark ? isTableFormat(table.storage.format)
                                                   : !table.external || !job.options.to;
  const bool fromSerde = !table.storage.serde.empty();
  for (Column& column : table.columns) {
    if (!enforces && column.notNull == NotNull::Enforced) column.notNull = NotNull::Informational;
    if (fromSerde && column.comment == "from deserializer") column.comment = {};
  }
  if (table.storage.format == Format::Csv && fromSerde && job.options.to)
    stringifyCsvColumns(table, job);
  sas::readSasfmt(table, job);
  const auto partitioned = [&](const Name& name) {
    const Column* column = table.column(name.text);
    return column != nullptr && column->partition;
  };
  for (const Name& name : table.skewColumns) {
    if (table.column(name.text) != nullptr && !partitioned(name)) continue;
    job.invalid(name.span, "a skewed column is one of the table's, and no partition column");
    std::erase_if(table.clauses, [](const Clause& c) { return c.kind == Clause::Kind::Skew; });
  }
  if (table.buckets && (std::ranges::any_of(table.buckets->columns, partitioned) ||
                        std::ranges::any_of(table.buckets->sort, [&](const auto& key) {
                          return partitioned(key.first);
                        }))) {
    job.invalid(table.buckets->span, "a partition column cannot be a bucket or sort column");
    table.buckets.reset();
  }
}

void validate(Table& table, Job& job) {
  if (job.options.to) return;
  if (!std::ranges::all_of(table.name.table.text, isWordChar) && table.name.table.quoted &&
      !table.name.table.templated && table.name.catalog.empty() &&
      !isTableFormat(table.storage.format)) {
    job.refuse(table.name.table.span, "a table's name holds only letters, digits and `_`");
  }
  job.from == Dialect::Hive ? checkHive(table, job) : checkSpark(table, job);
}

}  // namespace ddlport::lake
