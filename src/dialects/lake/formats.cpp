// Which kind of table, and which format, a Hive or Spark target gets, and how it says so.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "passes/passes.h"

namespace ddlport::lake {
namespace {

bool isTextual(Format format) {
  return format == Format::Text || format == Format::Csv || format == Format::Json ||
         format == Format::Regex || format == Format::SequenceFile;
}

/// Whether a stock engine of the target's version reads the format. Its own dialect is trusted.
bool hasFormat(const Table& table, const Job& job) {
  switch (table.storage.format) {
    case Format::Json:
      return job.same() || job.to == Dialect::Spark || job.options.hiveVersion > 2;
    case Format::Regex:
      return job.same() || !contains(table.storage.serde, ".contrib.");
    case Format::Iceberg:
      return job.same() ||
             (job.to == Dialect::Hive && job.options.hiveVersion == 4 && !table.external);
    case Format::Delta:
      return job.to == Dialect::Spark &&
             (job.same() || job.options.defaultFormat == DefaultFormat::Delta);
    case Format::Lines:
    case Format::Hudi:
    case Format::Other:
      return job.same();
    default:
      return true;
  }
}

bool needsProvider(const Table& table, const Job& job) {
  const Format format = table.storage.format;
  if (job.to != Dialect::Spark) return false;
  if (job.same() && !table.storage.provider.empty()) return true;
  if (job.same() && (!table.storage.storedAs.empty() || !table.storage.inputFormat.empty() ||
                     !table.storage.serde.empty()))
    return false;
  return format == Format::Orc || format == Format::Parquet || format == Format::Json ||
         isTableFormat(format) || needsSparkCsv(table, job);
}

/// The first column whose type a metastore cannot record.
const Column* findUnrecordable(const Table& table, const Job& job) {
  const auto found = std::ranges::find_if(table.columns, [&](const Column& column) {
    return column.type.isNested() &&
           anyType(column.type, [&](const Type& type) { return !holdsInMetastore(type, job.to); });
  });
  return found == table.columns.end() || needsProvider(table, job) ? nullptr : &*found;
}

Obstacle obstacleOf(const Table& table, Job& job) {
  const Storage& storage = table.storage;
  if (job.from == Dialect::Sas) return {"a SAS data set is in a format of its own", {}};
  if (!hasFormat(table, job))
    return {job.arena.cat("it cannot read ", formatName(storage.format)), storage.span};
  if (job.to == Dialect::Spark && !storage.handler.empty())
    return {"it has no storage handlers", storage.span};
  if (const Text why = isTextual(storage.format) ? textObstacle(table, job) : ""; !why.empty())
    return {why, storage.text.span};
  if (const Column* column = findUnrecordable(table, job))
    return {"its metastore cannot record this type", column->type.span};
  for (const PartitionKey& key :
       job.to == Dialect::Hive ? table.partitionKeys : std::vector<PartitionKey>{}) {
    if (hasUpper(key.column.text) && !key.column.templated)
      return {"it looks for partition folders in lower case only", key.column.span};
  }
  return typeObstacle(table, job);
}

void resetFormat(Storage& storage, Format format) {
  storage = {.format = format,
             .location = storage.location,
             .span = storage.span,
             .locationSpan = storage.locationSpan};
  storage.text = {.delimiter = kDefaultDelimiter, .span = storage.span};
}

void changeFormat(Table& table, Format format, Job& job) {
  // What is set for one format means nothing, or harm, to another.
  const auto all = [](const Property& /*property*/) { return true; };
  if (isLake(job.from)) {
    if (table.storage.format == Format::Other)
      dropProperties(table.storage.serdeProperties, job, all);
    if (table.storage.format >= Format::Delta) dropProperties(table.storage.options, job, all);
    dropProperties(table.properties, job, [](const Property& p) {
      const Text family = p.key.substr(0, p.key.find_first_of(".-"));
      return isOneOf(
          family,
          "delta hoodie write hbase kudu kafka druid es avro orc parquet storage_handler "
          "table_type format metadata_location transactional transactional_properties");
    });
  }
  resetFormat(table.storage, format);
  job.formatChanged = true;
}

void applyConfiguredFormat(Table& table, Text name, Job& job) {
  Format format = Format::Text;
  for (const Format each :
       {Format::Orc, Format::Parquet, Format::Avro, Format::Delta, Format::Iceberg}) {
    if (sameWord(name, formatName(each))) format = each;
  }
  if (format == table.storage.format) return;
  const bool lacking =
      job.to == Dialect::Hive &&
      (format == Format::Delta || (format == Format::Iceberg && job.options.hiveVersion < 4));
  if (table.external || lacking) {
    job.report(
        Code::RuleInvalid, table.name.span(), "format",
        lacking ? "this Hive lacks it" : cat("its files are ", formatName(table.storage.format)));
  }
  changeFormat(table, format, job);
}

void spellCompression(Table& table, Job& job) {
  Storage& storage = table.storage;
  const Text key = storage.format == Format::Orc       ? "orc.compress"
                   : storage.format == Format::Parquet ? "parquet.compression"
                                                       : "";
  if (job.rule.compression && !job.exports && !job.aid) {
    if (key.empty() && storage.provider.empty())
      job.report(Code::RuleInvalid, table.name.span(), "compression",
                 "only ORC and Parquet tables state one");
    table.properties.take(key);
    storage.options.set("compression", job.arena.lower(*job.rule.compression));
  }
  if (key.empty() || !storage.provider.empty()) return;
  if (const auto codec = storage.options.take("compression"))
    table.properties.set(key, job.arena.keep(upper(codec->value)), codec->span);
}

}  // namespace

bool holdsInMetastore(const Type& type, Dialect dialect) {
  if (type.is(TypeKind::Map)) return dialect == Dialect::Spark || !type.members[0].type.isNested();
  const auto plain = [](const Field& field) {
    return std::ranges::all_of(field.name, [](char c) { return isWordChar(c) || c == ' '; });
  };
  return !type.is(TypeKind::Struct) ||
         (!type.members.empty() && std::ranges::all_of(type.members, plain));
}

void chooseKind(Table& table, Job& job) {
  if (job.from == Dialect::Dws && job.as == TableKind::Foreign && !table.external) {
    job.exports = table.external = true;
    job.unmappedLocation = transferFolder(table.name, "export", job);
    table.storage = {.format = Format::Orc, .location = mappedLocation(job.unmappedLocation, job)};
    return;
  }
  const bool wasExternal = table.external;
  settleKind(table, job, obstacleOf);
  job.filesLeft = wasExternal && !table.external;
}

void chooseFormat(Table& table, Job& job) {
  Storage& storage = table.storage;
  const Format standard = job.to == Dialect::Hive ? Format::Orc : Format::Parquet;
  if (!table.external && !isLake(job.from)) {
    resetFormat(storage, storage.format == Format::Orc || storage.format == Format::Parquet
                             ? storage.format
                         : table.likes.empty() ? standard
                                               : Format::Unstated);
  } else if (!table.external) {
    // Hive's only typed text has no quotes, so it would not hold what Spark's CSV does. A table of
    // its own behind a handler or data source would still be the source's rows.
    const bool unfit =
        (storage.format == Format::Csv && !storage.provider.empty() && !job.same()) ||
        (isTextual(storage.format) && !textObstacle(table, job).empty()) ||
        (job.to == Dialect::Spark && !storage.handler.empty()) ||
        (job.filesLeft && storage.format == Format::Other);
    if (unfit || !hasFormat(table, job) || (!storage.obstacle.empty() && !job.same())) {
      if (!job.rule.format)
        job.report(Code::FormatChanged, storage.span, formatName(standard),
                   storage.format == Format::Other ? "as the source" : formatName(storage.format));
      changeFormat(table, standard, job);
    }
  }
  if (job.rule.format && !job.aid) applyConfiguredFormat(table, *job.rule.format, job);
  const bool provided = needsProvider(table, job);
  if (job.to == Dialect::Spark && !provided) job.facts |= fact::HiveFormat;
  if (provided && storage.format == Format::Parquet && !table.external)
    job.facts |= fact::OwnParquet;
  if (provided && isTableFormat(storage.format)) job.facts |= fact::TableFormat;
  if (storage.format == Format::Csv && !provided) stringifyCsvColumns(table, job);
  while (const Column* found = findUnrecordable(table, job)) {
    Column& column = table.columns[found - table.columns.data()];
    job.report(Code::TypeAsText, column.type.span, spellType(job.from, column), "STRING");
    column.type = {.kind = TypeKind::String, .span = column.type.span};
  }
}

void spellStorage(Table& table, Job& job) {
  Storage& storage = table.storage;
  const Format format = storage.format;
  const bool provided = needsProvider(table, job);
  const auto all = [](const Property& /*property*/) { return true; };
  if (job.from == Dialect::Dws) storage.options.clear();
  // A LIKE takes no options.
  if (!table.likes.empty() && job.same()) dropProperties(storage.options, job, all);
  if (job.same() && !job.formatChanged &&
      (format == Format::Other || format == Format::Unstated || !storage.provider.empty() ||
       (isTableFormat(format) && !provided))) {
    if (format <= Format::Csv && provided && table.likes.empty() &&
        storage.options.find("delimiter") == nullptr)
      storage.options.set("sep", storage.options.get("sep", ","));
    spellCompression(table, job);
    return;
  }
  storage.provider = storage.storedAs = storage.inputFormat = storage.outputFormat =
      storage.handler = {};
  storage.delimited = false;
  if (isTextual(format) && !(format == Format::Json && provided)) {
    if (format == Format::Json && !job.same())
      storage.serde = "org.apache.hadoop.hive.serde2.JsonSerDe";
    spellText(table, job);
  } else if (format != Format::Unstated) {
    if (const auto schema = storage.serdeProperties.take("avro.schema.literal"))
      table.properties.set(schema->key, schema->value, schema->span);
    if (format != Format::RcFile || !storage.serde.ends_with(".ColumnarSerDe")) {
      storage.serde = {};
      std::erase_if(storage.serdeProperties, [](const Property& p) {
        return p.key.ends_with(".delim") || p.key.starts_with("serialization.") || p.key == "path";
      });
      dropProperties(storage.serdeProperties, job, all);
    }
    (provided                    ? storage.provider
     : format == Format::Iceberg ? storage.handler
                                 : storage.storedAs) =
        provided ? formatName(format) : job.arena.keep(upper(formatName(format)));
  }
  if (format == Format::Json && table.external && !job.same()) {
    job.report(Code::RowsMayDiffer, storage.span,
               "Spark matches JSON keys to columns with regard to case, and other engines without");
  }
  spellCompression(table, job);
  if (storage.provider.empty()) dropProperties(storage.options, job, all);
}

}  // namespace ddlport::lake
