// Layout, constraints and properties of a Hive or Spark target.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "dialects/sas/formats.h"
#include "lowering/passes.h"

namespace ddlport::lake {
namespace {

void applyConfiguredLayout(TablePlan& table, Lowering& job) {
  const TableRule& rule = job.rule;
  if (job.isTransferTable || (!rule.partitionBy && !rule.buckets)) return;
  if (table.external && (rule.buckets || !job.isExport)) {
    job.report(diag::RuleInvalid, table.name.span(), rule.buckets ? "buckets" : "partition-by",
               "its files are laid out already");
  }
  if (rule.buckets)
    table.buckets = {
        configuredColumns(table, rule.buckets->columns, "buckets", job), {}, rule.buckets->count};
  if (!rule.partitionBy) return;
  table.partitionKeys.clear();
  for (Column& column : table.columns) column.partition = false;
  for (const Name& name : configuredColumns(table, *rule.partitionBy, "partition-by", job)) {
    Column& column = *table.column(name.text);
    column.partition = true;
    table.partitionKeys.push_back({name});
    const bool bucketed =
        table.buckets && std::ranges::find(table.buckets->columns, name.text, &Name::text) !=
                             table.buckets->columns.end();
    if (column.type.isNested() || bucketed || table.partitionKeys.size() == table.columns.size()) {
      job.report(diag::RuleInvalid, column.name.span, "partition-by",
                 "a partition column is of a plain type, is no bucket column, and is not the last "
                 "one left");
    }
  }
}

void mapPartitions(TablePlan& table, Lowering& job) {
  const Format format = table.files.format;
  std::erase_if(table.partitionKeys, [&](const PartitionKey& key) {
    if (key.transform.empty() || (format == Format::Iceberg && job.staysInDialect())) return false;
    job.report(diag::LayoutDropped, key.column.span, cat("partitioning by `", key.transform, '`'),
               "Iceberg");
    return true;
  });
  if (isTableFormat(format)) return;
  if (!table.columns.empty() && std::ranges::all_of(table.columns, &Column::partition))
    flattenPartitions(table, job);
  movePartitionColumnsLast(table);
  if (table.external && !table.partitionKeys.empty())
    job.report(diag::RepairPartitions, table.name.span());
}

void mapBuckets(TablePlan& table, Lowering& job) {
  if (!table.buckets) return;
  const Span span = table.buckets->span;
  const bool hashIsTooNew = job.to == Dialect::Hive && job.options.hiveVersion == 2 &&
                            table.properties.get("bucketing_version") == "2";
  const bool foreignHash = table.external && (!job.staysInDialect() || hashIsTooNew);
  if (foreignHash || (job.to == Dialect::Spark &&
                      (table.files.format == Format::Delta || table.buckets->count > 100000))) {
    job.report(diag::ClauseDropped, span, "the buckets",
               foreignHash
                   ? "the engines hash differently, and a reader that trusts them can miss rows"
                   : "such a table cannot have them");
    table.buckets.reset();
  } else if (job.to == Dialect::Spark &&
             std::ranges::any_of(table.buckets->sort, &SortKey::descending)) {
    job.report(diag::ClauseDropped, span, "the buckets' order",
               "Spark sorts them in ascending order only");
    table.buckets->sort.clear();
  }
}

Text whyNotKey(const TablePlan& table, const Constraint& constraint, const Lowering& job) {
  using enum Constraint::Kind;
  if (job.to == Dialect::Spark) {
    const bool kept =
        job.staysInDialect() && job.options.sparkVersion == 4 && isTableFormat(table.files.format);
    return kept ? "" : "Spark's own catalog refuses constraints";
  }
  const bool two = job.options.hiveVersion == 2;
  if (two && constraint.kind != PrimaryKey && constraint.kind != ForeignKey)
    return "Hive 2 does not have it";
  if (table.temporary || !table.likes.empty()) return "such a table cannot have it";
  if (constraint.kind == PrimaryKey && &constraint != table.primaryKey())
    return "a table has one at most";
  if (constraint.kind == ForeignKey &&
      !(job.staysInDialect() && constraint.parentDefined && !constraint.parentColumns.empty())) {
    return "Hive needs the parent table, with its key, to exist first";
  }
  const auto partition = [&](const Name& name) {
    return std::ranges::any_of(
        table.partitionKeys, [&](const PartitionKey& key) { return key.column.text == name.text; });
  };
  return std::ranges::any_of(constraint.columns, partition) ? "a partition column cannot be in it"
                                                            : "";
}

void mapNotNull(TablePlan& table, Lowering& job) {
  const bool hive = job.to == Dialect::Hive;
  const bool enforces = hive ? !table.external : isTableFormat(table.files.format);
  Span weakened;
  for (Column& column : table.columns) {
    if (column.notNull == NotNull::No) continue;
    if (hive && (job.options.hiveVersion == 2 || table.temporary || column.partition ||
                 column.type.isNested())) {
      dropNotNull(
          column, job,
          job.options.hiveVersion == 2 ? "Hive 2 does not have it" : "Hive cannot have it there");
    } else if (hive && column.defaultValue != nullptr) {
      dropNotNull(column, job, "a Hive column takes one constraint, and the DEFAULT is kept");
    } else if (!hive && column.notNull == NotNull::Informational &&
               (!job.staysInDialect() || enforces)) {
      dropNotNull(column, job, "the source does not enforce it, and Spark may rely on it");
    } else if (column.notNull == NotNull::Enforced && !enforces) {
      column.notNull = NotNull::Informational;
      weakened = weakened.empty() ? column.notNullSpan : weakened;
    }
  }
  if (!weakened.empty())
    job.report(diag::ConstraintUnenforced, weakened, job.target(), "`NOT NULL` on such a table");
}

}  // namespace

bool isReservedBySpark(Text key) {
  return isOneOf(key, "external owner provider location collation is_managed_location") ||
         startsWithWord(key, "option.");
}

void mapLayout(TablePlan& table, Lowering& job) {
  dropWarehouseLayout(table, job);
  applyConfiguredLayout(table, job);
  if (!table.likes.empty() && (table.likes.size() > 1 || !table.columns.empty() || job.isExport ||
                               (table.external && !isLake(job.from)))) {
    refuseUnknownLike(table, job.report);
  }
  mapPartitions(table, job);
  mapBuckets(table, job);
  const bool delta = table.files.format == Format::Delta;
  dropClauses(table, job, [&](Clause::Kind kind) {
    using enum Clause::Kind;
    if (kind == Skew) return job.to == Dialect::Hive;
    if (kind == WriteOrder) return job.options.hiveVersion == 4;
    if (kind == ClusterBy && (!table.partitionKeys.empty() || table.buckets)) return false;
    const bool inSpark4 = kind == ClusterBy || kind == Collation || kind == DefaultCollation;
    return kind != Lifecycle && job.to == Dialect::Spark &&
           (delta || (inSpark4 && job.options.sparkVersion == 4));
  });
  if (table.temporary &&
      (job.to == Dialect::Spark || !table.partitionKeys.empty() || job.isExport)) {
    job.report(diag::ClauseDropped, table.name.span(), "`TEMPORARY`",
               cat("such a ", job.target().title(), " table is permanent"));
    table.temporary = false;
  }
  // Where it is not said as such, a DROP stands for it.
  table.replace = table.replacesTable && job.staysInDialect() && job.to == Dialect::Spark &&
                  !job.filesLeft && (delta || table.files.format == Format::Iceberg);
}

void mapConstraints(TablePlan& table, Lowering& job) {
  dropConstraints(table, job, [&](Constraint& constraint) {
    const Text why = whyNotKey(table, constraint, job);
    const bool enforces =
        constraint.kind == Constraint::Kind::Check && (job.to == Dialect::Spark || !table.external);
    if (why.empty() && constraint.enforced && !enforces) {
      job.report(diag::ConstraintUnenforced, constraint.span, job.target(),
                 cat('`', constraintTitle(constraint.kind), '`'));
      constraint.enforced = false;
    }
    return why;
  });
  mapDefaults(table, job, [&](const Column& column) -> Text {
    const Format format = table.files.format;
    if (column.partition) return "a partition column cannot have one";
    if (job.to == Dialect::Spark) {
      if (job.options.sparkVersion == 3 && column.type.is(TypeKind::Char, TypeKind::Varchar))
        return "Spark 3.5 refuses one on CHAR and VARCHAR";
      const bool formatRefuses = format == Format::Lines || isTableFormat(format);
      return formatRefuses && !job.staysInDialect() ? "this format cannot have one" : "";
    }
    if (job.options.hiveVersion == 2) return "Hive 2 has none";
    // The limit of 255 characters counts the quotes and the CAST too.
    if (countCharacters(column.defaultValue->text) > 220) return "it is too long for Hive";
    return table.external || table.temporary ? "such a Hive table cannot have one" : "";
  });
  mapNotNull(table, job);
}

void mapProperties(TablePlan& table, Lowering& job) {
  const auto purge = table.properties.take("external.table.purge");
  if (purge && table.external && sameWord(purge->value, "true"))
    job.report(diag::PurgeDropped, purge->span, purge->key);
  const StorageClauses& storage = table.storage;
  const bool insertOnly = sameWord(table.properties.get("transactional_properties"), "insert_only");
  const bool acid =
      job.to == Dialect::Hive && !table.external && !table.temporary && table.files.acid &&
      (job.options.hiveVersion > 2 ? table.files.format == Format::Orc || insertOnly
                                   : table.files.format == Format::Orc && !insertOnly &&
                                         table.buckets && table.buckets->sort.empty());
  dropProperties(table.properties, job, [&](const Property& property) {
    if (startsWithWord(property.key, "transactional")) return !acid;
    return job.from == Dialect::Sas || property.key.empty() || property.key == "avro.schema.url" ||
           (job.to == Dialect::Spark && isReservedBySpark(property.key));
  });
  if (job.from == Dialect::Sas) sas::dropFormats(table, job);
  sas::writeSasfmt(table, job);
  if (storage.provider.empty()) fitComments(table, job);
}

bool lowerSchema(CreateSchema& schema, Lowering& job) {
  if (!schema.location.empty()) {
    // Managed tables made in it would take over the folders of the source's.
    job.report(diag::ClauseDropped, schema.name.schema.span, "the database's location",
               "its new tables would own the source's folders");
    schema.location = {};
  }
  dropProperties(schema.properties, job, [&](const Property& p) {
    return job.to == Dialect::Spark && isReservedBySpark(p.key);
  });
  schema.ifNotExists = schema.ifNotExists || schema.name.schema.text == "default";
  return !schema.commentOnly || job.to == Dialect::Spark;
}

}  // namespace ddlport::lake
