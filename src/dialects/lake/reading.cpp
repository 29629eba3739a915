// What a Hive or Spark table's columns really are, and whether the engine would take the table.
#include <algorithm>

#include "analysis/source_checks.h"
#include "ast/name_index.h"
#include "dialects/lake/lake.h"
#include "dialects/sas/formats.h"

namespace ddlport::lake {
namespace {

/// Spark's PARTITIONED BY (bucket(n, c)) is another way to say CLUSTERED BY, but for Iceberg.
bool takeAsBuckets(const PartitionKey& key, TableDefinition& table) {
  const int count = toInt(key.argument).value_or(0);
  if (key.transform != "bucket" || count <= 0) return false;
  if (table.buckets || table.files.format == Format::Iceberg) return false;
  table.buckets = {{key.column}, {}, count, table.partitionSpan};
  return true;
}

void resolvePartitions(TableDefinition& table, Analysis& job) {
  if (table.partitionKeys.empty() || !table.likes.empty()) return;
  for (Column& column : table.columns) column.partition = false;
  ColumnFinder columns(table.columns);
  std::erase_if(table.partitionKeys, [&](const PartitionKey& key) {
    const size_t position = columns.find(key.column.text);
    if (position == Text::npos || takeAsBuckets(key, table)) return true;
    if (!key.transform.empty()) return false;
    Column& column = table.columns[position];
    if (column.partition || column.type.isNested()) {
      job.invalid(key.column.span, "a partition column is of a plain type, and is named once");
      return true;
    }
    column.partition = true;
    return false;
  });
  if (isTableFormat(table.files.format)) return;
  if (std::ranges::all_of(table.columns, &Column::partition)) {
    job.invalid(table.partitionSpan, "not every column can be a partition column");
    table.partitionKeys.clear();
    for (Column& column : table.columns) column.partition = false;
  }
  movePartitionColumnsLast(table);
}

void checkHive(const TableDefinition& table, const Analysis& job) {
  const bool two = job.options.hiveVersion == 2;
  if (table.temporary && !table.partitionKeys.empty() && job.options.hiveVersion < 4)
    job.refuse(table.partitionSpan, "a temporary table cannot be partitioned");
  if (table.external && table.files.acid)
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

void checkSpark(const TableDefinition& table, const Analysis& job) {
  const StorageClauses& storage = table.storage;
  if (table.external && storage.location.empty() && storage.provider.empty())
    job.refuse(table.name.span(), "an external table needs a `LOCATION`");
  if (!storage.handler.empty()) job.refuse(storage.span, "there is no `STORED BY`");
  if (storage.delimited && table.files.format != Format::Text)
    job.refuse(storage.span, "`ROW FORMAT DELIMITED` is only for `TEXTFILE`");
  if (table.buckets && std::ranges::any_of(table.buckets->sort, &SortKey::descending)) {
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
    if (isDelimited(table.files.format) || table.files.format == Format::Lines)
      job.refuse(column.type.span, "this format holds no nested type");
  }
}

}  // namespace

void movePartitionColumnsLast(CreateTable& table) {
  std::vector<Column>& columns = table.columns;
  for (const PartitionKey& key : table.partitionKeys) {
    const auto found = std::find_if(columns.rbegin(), columns.rend(), [&](const Column& c) {
      return c.name.text == key.column.text;
    });
    if (key.transform.empty() && found != columns.rend())
      std::rotate(std::prev(found.base()), found.base(), columns.end());
  }
}

void stringifyCsvColumns(CreateTable& table, Reporter& report) {
  size_t typed = 0;
  Span first;
  for (Column& column : table.columns) {
    if (column.partition || column.type.is(TypeKind::String)) continue;
    first = typed++ == 0 ? column.type.span : first;
    column.type = {.kind = TypeKind::String, .span = column.type.span};
  }
  if (typed > 0) report(diag::CsvStrings, first, typed);
}

void resolveColumns(TableDefinition& table, Analysis& job) {
  resolvePartitions(table, job);
  // Only table formats enforce anything in Spark, and Hive enforces nothing on an external table.
  const bool enforces = job.from == Dialect::Spark ? isTableFormat(table.files.format)
                                                   : !table.external || job.isChecking();
  const bool fromSerde = !table.storage.serde.empty();
  for (Column& column : table.columns) {
    if (!enforces && column.notNull == NotNull::Enforced) column.notNull = NotNull::Informational;
    if (fromSerde && column.comment == "from deserializer") column.comment = {};
  }
  if (table.files.format == Format::Csv && fromSerde && !job.isChecking())
    stringifyCsvColumns(table, job.report);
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
                          return partitioned(key.column);
                        }))) {
    job.invalid(table.buckets->span, "a partition column cannot be a bucket or sort column");
    table.buckets.reset();
  }
}

void validate(TableDefinition& table, Analysis& job) {
  if (!job.isChecking()) return;
  if (!std::ranges::all_of(table.name.table.text, isWordChar) && table.name.table.quoted &&
      !table.name.table.templated && table.name.catalog.empty() &&
      !isTableFormat(table.files.format)) {
    job.refuse(table.name.table.span, "a table's name holds only letters, digits and `_`");
  }
  job.from == Dialect::Hive ? checkHive(table, job) : checkSpark(table, job);
}

}  // namespace ddlport::lake
