// Layout and constraints of a DWS target.
#include <algorithm>

#include "dialects/dws/dws.h"
#include "dialects/sas/formats.h"
#include "lowering/passes.h"

namespace ddlport::dws {
namespace {

using Method = Distribution::Method;

bool hashable(const TablePlan& table, const std::vector<Name>& key) {
  return !key.empty() && std::ranges::all_of(key, [&](const Name& name) {
    const Column* column = table.column(name.text);
    return column != nullptr && canHash(column->type);
  });
}

bool isEnforcedKey(const Constraint& constraint) {
  return constraint.enforced && constraint.isKey();
}

/// Whether DWS can enforce the key with the table's distribution and partitions.
bool covers(const TablePlan& table, const Constraint& key) {
  const auto held = [&](const Name& name) {
    return std::ranges::find(key.columns, name.text, &Name::text) != key.columns.end();
  };
  return (!table.spread || (table.spread->method != Method::RoundRobin &&
                            std::ranges::all_of(table.spread->columns, held))) &&
         (!table.ranges || std::ranges::all_of(table.ranges->columns, held));
}

Spread defaultSpread(const TablePlan& table, const Lowering& job) {
  if (table.buckets && hashable(table, table.buckets->columns))
    return {Method::Hash, table.buckets->columns};
  const Constraint* key = table.primaryKey();
  if (job.staysInDialect()) {
    // Every enforced key must hold the distribution columns.
    std::optional<std::vector<Name>> shared;
    for (const Constraint& constraint : table.constraints) {
      if (!isEnforcedKey(constraint)) continue;
      if (!shared) shared = constraint.columns;
      std::erase_if(*shared, [&](const Name& name) {
        return !hashable(table, {name}) ||
               std::ranges::find(constraint.columns, name.text, &Name::text) ==
                   constraint.columns.end();
      });
    }
    if (shared) return {shared->empty() ? Method::Replication : Method::Hash, *shared};
  }
  if (key != nullptr && hashable(table, key->columns)) return {Method::Hash, key->columns};
  if (job.options.dwsVersion >= kRoundRobinTables) return {};
  const auto first = std::ranges::find_if(
      table.columns, [](const Column& column) { return canHash(column.type); });
  return first == table.columns.end() ? Spread{Method::Replication}
                                      : Spread{Method::Hash, {first->name}};
}

void chooseSpread(TablePlan& table, Lowering& job, bool inherited) {
  if (table.spread && table.spread->method == Method::Hash && table.likes.empty() &&
      !hashable(table, table.spread->columns)) {
    job.invalid(table.spread->span, "a column of the distribution key cannot be hashed");
    table.spread.reset();
  }
  if (const auto& configured = job.rule.distribute) {
    table.spread = {configured->method,
                    configuredColumns(table, configured->columns, "distribute", job)};
    if (!table.spread->columns.empty() && !hashable(table, table.spread->columns)) {
      job.report(diag::RuleInvalid, table.name.span(), "distribute",
                 "DWS cannot hash a column of that type");
    }
  } else if (!table.spread && !inherited) {
    table.spread = defaultSpread(table, job);
  }
  if (table.buckets && (!table.spread || table.spread->columns.empty() ||
                        !table.buckets->sort.empty() || job.rule.distribute)) {
    job.report(diag::LayoutDropped, table.buckets->span, "the buckets and their order",
               job.source().title());
  }
}

void chooseOrientation(TablePlan& table, Lowering& job, bool inherited) {
  const auto rowOnly = std::ranges::find_if(
      table.columns, [](const Column& column) { return !fitsColumnStore(column.type); });
  const Text source = job.staysInDialect() ? table.properties.get("orientation", "row") : "column";
  Text orientation = job.rule.orientation ? Text(*job.rule.orientation) : source;
  if (sameWord(orientation, "column") && rowOnly != table.columns.end()) {
    const SpeltType type = engine().spell(*rowOnly);
    if (job.rule.orientation)
      job.report(diag::RuleInvalid, rowOnly->type.span, "orientation",
                 cat('`', type.text, "` needs row storage"));
    job.report(diag::RowStorage, rowOnly->type.span, type);
    orientation = "row";
  }
  if (job.staysInDialect() && !sameWord(orientation, source)) {
    table.properties.take("orientation");
    dropProperties(table.properties, job,
                   [](const Property& p) { return !isOneOf(p.key, "period ttl"); });
  }
  if (inherited && !job.rule.orientation && table.properties.find("orientation") == nullptr) return;
  table.properties.take("orientation");
  table.properties.insert(table.properties.begin(), {"orientation", job.arena.lower(orientation)});
}

void applyRange(TablePlan& table, const RangePartitions& range, Lowering& job) {
  table.ranges = {"RANGE", configuredColumns(table, {range.column}, "range", job)};
  const Column* column = table.column(range.column);
  if (column != nullptr && !isRangeKey(column->type))
    job.report(diag::RuleInvalid, column->type.span, "range",
               "DWS cannot partition by a column of that type");
  for (size_t i = 0; i < range.bounds.size(); ++i) {
    std::string sql = cat("PARTITION p", i + 1, " VALUES LESS THAN (");
    printer().string(sql, range.bounds[i]);
    table.ranges->partitions.push_back({job.arena.cat(sql, ')')});
  }
  table.ranges->partitions.push_back({"PARTITION pmax VALUES LESS THAN (MAXVALUE)"});
}

void mapOrdinaryLayout(TablePlan& table, Lowering& job) {
  flattenPartitions(table, job);
  const auto inherits = [&](Text part) {
    return job.staysInDialect() &&
           std::ranges::any_of(table.likes, [&](const Like& like) { return like.includes(part); });
  };
  chooseOrientation(table, job, inherits("RELOPTIONS"));
  chooseSpread(table, job, inherits("DISTRIBUTION") || inherits("INDEXES"));
  if (job.rule.range) applyRange(table, *job.rule.range, job);
  if (table.ranges && table.ranges->partitions.empty() &&
      table.properties.find("period") == nullptr) {
    job.invalid(table.ranges->span, "partitions must be listed");
    table.ranges.reset();
  }
  if (hasNoSchema(table) && !table.name.schema.empty()) {
    if (!job.staysInDialect())
      job.report(diag::NameChanged, table.name.span(), table.name.display(), table.name.table.text,
                 "a temporary table has no schema");
    table.name = {.table = table.name.table};
  }
}

void reportEmptyStrings(const TablePlan& table, Lowering& job) {
  if (job.from == Dialect::Dws || job.isExport || job.options.dwsMode != DwsMode::Ora ||
      job.from == Dialect::Sas)
    return;
  const auto text = std::ranges::find_if(table.columns,
                                         [](const Column& column) { return column.type.isText(); });
  if (text != table.columns.end()) job.report(diag::EmptyIsNull, text->type.span);
}

}  // namespace

void mapLayout(TablePlan& table, Lowering& job) {
  if (table.columns.size() > kMostColumns)
    job.report(diag::TooManyColumns, table.name.span(), table.columns.size());
  reportEmptyStrings(table, job);
  dropClauses(table, job, [](Clause::Kind kind) { return kind != Clause::Kind::Generated; });
  if (job.isExport) {
    table.replacesTable = false;
    CreateTable& statement = table;
    statement = {.dialect = table.dialect,
                 .name = table.name,
                 .span = table.span,
                 .ifNotExists = table.ifNotExists,
                 .external = true,
                 .comment = table.comment,
                 .remarks = table.remarks,
                 .columns = std::move(table.columns),
                 .storage = std::move(table.storage)};
    for (Column& column : table.columns) {
      column.partition = false;
      column.notNull = NotNull::No;
      column.defaultValue = nullptr;
    }
    return;
  }
  if (!job.staysInDialect()) {
    dropAllProperties(table.properties, job);
    sas::dropFormats(table, job);
    for (Like& like : table.likes) like.options = "INCLUDING DEFAULTS INCLUDING COMMENTS";
  }
  for (Property& property : table.properties) property.key = job.arena.lower(property.key);
  if (!table.external) {
    mapOrdinaryLayout(table, job);
  } else if (!job.staysInDialect()) {
    if (std::exchange(table.temporary, false))
      job.report(diag::ClauseDropped, table.name.span(), "`TEMPORARY`",
                 "a foreign table is permanent");
    if (table.buckets)
      job.report(diag::LayoutDropped, table.buckets->span, "the buckets", job.source().title());
    table.spread = Spread{};
  } else if (!table.spread && table.storage.access == StorageClauses::Access::Read &&
             table.storage.options.find("foldername") != nullptr) {
    table.spread = Spread{};
  }
  table.buckets.reset();
}

void mapConstraints(TablePlan& table, Lowering& job) {
  const bool columnar = isColumnStore(table);
  dropConstraints(table, job, [&](const Constraint& constraint) -> Text {
    using enum Constraint::Kind;
    if (constraint.kind == ClusterKey) return columnar ? "" : "only a column-store table has one";
    if (constraint.kind == Check)
      return columnar || table.external ? "such a table cannot have one" : "";
    if (constraint.kind == ForeignKey)
      return job.staysInDialect() && !columnar && constraint.columns.size() == 1
                 ? ""
                 : "DWS has no foreign keys here";
    if (table.external) return job.staysInDialect() ? "" : "DWS would trust it without a check";
    if (!constraint.enforced) return "the source does not enforce it, and DWS would";
    return covers(table, constraint)
               ? ""
               : "DWS enforces only keys that hold the distribution and partition columns";
  });
  for (Column& column : table.columns) {
    if (column.notNull == NotNull::Informational && !(job.staysInDialect() && table.external))
      dropNotNull(column, job, "the source does not enforce it");
    if (!job.staysInDialect() && column.type.isText() && job.options.dwsMode == DwsMode::Ora)
      dropNotNull(column, job, "in ORA mode it would refuse an empty string");
  }
  mapDefaults(table, job, [&](const Column& column) -> Text {
    if (table.external) return "a foreign table cannot have one";
    return columnar && !job.staysInDialect() && !column.defaultValue->isConstant()
               ? "a column-store table takes only constants"
               : "";
  });
}

bool lowerSchema(CreateSchema& schema, Lowering& job) {
  if (!schema.location.empty())
    job.report(diag::LayoutDropped, schema.name.schema.span, "the database's location",
               job.source().title());
  dropAllProperties(schema.properties, job);
  schema.commentOnly = schema.commentOnly || schema.name.schema.text == "public";
  if (schema.ifNotExists && job.options.dwsVersion < kSchemaIfNotExists) {
    job.report(diag::ClauseDropped, schema.name.schema.span, "`IF NOT EXISTS`",
               "a schema takes it from 9.1.0 on");
    schema.ifNotExists = false;
  }
  return true;
}

}  // namespace ddlport::dws
