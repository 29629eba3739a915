// Whether a Hive or Spark target can be laid over a table's files.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "passes/passes.h"

namespace ddlport::lake {
namespace {

bool isMatchedByName(Format format) {
  return holds(kColumnar | formatSet(Format::Avro, Format::Json), format);
}

/// What ALTER did to the columns, where the files written before it are then read differently.
Text alteredColumns(const Table& table, const Job& job) {
  const Storage& storage = table.storage;
  if (isTableFormat(storage.format)) return {};
  const bool byName = isMatchedByName(storage.format);
  const bool changed = !storage.reshaped.empty() || (byName && !storage.renamedColumn.empty());
  if (!changed) return {};
  if (!table.partitionKeys.empty() && isLake(job.from))
    return "an ALTER changed columns, and the source's partitions may keep the earlier ones";
  if (byName && !job.same())
    return "an ALTER changed columns, and the engines match older files differently";
  return {};
}

Obstacle partitionObstacle(const Table& table, const Job& job) {
  if (job.to != Dialect::Hive) return {};
  for (const PartitionKey& key : table.partitionKeys) {
    if (hasUpper(key.column.text) && !key.column.templated)
      return {"it looks for partition folders in lower case only", key.column.span};
  }
  return {};
}

/// Hive writes the folders of skewed values again, and finds them again.
bool keepsSkewedFolders(const Table& table, const Job& job) {
  return job.same() && table.partitionKeys.empty() &&
         std::ranges::any_of(table.clauses, [](const Clause& clause) {
           return clause.kind == Clause::Kind::Skew && clause.sql.ends_with("DIRECTORIES");
         });
}

}  // namespace

Obstacle obstacleOf(const Table& table, Job& job) {
  const Storage& storage = table.storage;
  if (job.from == Dialect::Sas) return {"a SAS data set is in a format of its own", {}};
  if (!hasFormat(table, job))
    return {job.arena.cat("it cannot read ", formatName(storage.format)), storage.span};
  if (job.to == Dialect::Spark && !storage.handler.empty())
    return {"it has no storage handlers", storage.span};
  if (const Text why = isTextual(storage.format) ? textObstacle(table, job) : ""; !why.empty())
    return {why, storage.text.span};
  if (!storage.history.empty() && !isTableFormat(storage.format) && !keepsSkewedFolders(table, job))
    return {storage.history, {}};
  if (const Text why = alteredColumns(table, job); !why.empty()) return {why, {}};
  for (const Properties* properties : {&table.properties, &storage.serdeProperties}) {
    if (const Property* url = properties->find("avro.schema.url"))
      return {"its real columns are in the file that `avro.schema.url` names", url->span};
  }
  if (const Column* column = findUnrecordable(table, job))
    return {"it cannot declare this type", column->type.span};
  if (const Obstacle found = partitionObstacle(table, job); !found.why.empty()) return found;
  return typeObstacle(table, job);
}

bool sparkReadsAsHiveDoes(const Table& source, const Options& /*options*/) {
  const Storage& storage = source.storage;
  const bool lazySimple =
      storage.format == Format::Text && (storage.serde.empty() || storage.serde == kLazySimple);
  const bool columnar = holds(kColumnar, storage.format);
  const bool skipsLines = storage.text.headerLines > 0 || storage.text.footerLines > 0;
  const bool altered = !storage.reshaped.empty() || !storage.renamedColumn.empty();
  if (!(lazySimple || columnar) || skipsLines || altered) return false;
  if (storage.acid || !storage.obstacle.empty() || !storage.history.empty()) return false;
  if (!storage.codec.value.empty() &&
      !isOneOf(storage.codec.value, "none uncompressed zlib snappy gzip"))
    return false;
  // Spark reads with Hive 2.3's classes, whose calendar is not Hive 3's.
  const auto differs = [](const Type& type) {
    return type.is(TypeKind::Date, TypeKind::Timestamp, TypeKind::TimestampTz, TypeKind::Union);
  };
  return std::ranges::none_of(source.columns, [&](const Column& column) {
    return !column.partition && anyType(column.type, differs);
  });
}

}  // namespace ddlport::lake
