// Which kind of table, and which format, a Hive or Spark target gets, and how it says so.
#include <algorithm>

#include "dialects/lake/clients.h"
#include "dialects/lake/lake.h"
#include "lowering/passes.h"

namespace ddlport::lake {
namespace {

bool needsProvider(const TablePlan& table, const Lowering& job) {
  const Format format = table.files.format;
  if (job.to != Dialect::Spark) return false;
  if (job.staysInDialect() && !table.storage.provider.empty()) return true;
  if (job.staysInDialect() && (!table.storage.storedAs.empty() ||
                               !table.storage.inputFormat.empty() || !table.storage.serde.empty()))
    return false;
  return format == Format::Orc || format == Format::Parquet || format == Format::Json ||
         isTableFormat(format) || needsSparkCsv(table, job);
}

/// Properties that tell a table format where the table's files, or its entry in a catalog, are.
bool pointsAtSource(const Property& property) {
  return isOneOf(property.key,
                 "metadata_location previous_metadata_location uuid snapshot-count "
                 "iceberg.mr.table.identifier iceberg.mr.table.location write.data.path "
                 "write.metadata.path write.folder-storage.path write.object-storage.path "
                 "hoodie.base.path storage.location.template path") ||
         startsWithWord(property.key, "current-snapshot-");
}

/// A table of its own keeps nothing that would lead it to the source's files, or that another
/// engine would read differently.
void forgetSourceFiles(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  if (!isLake(job.from)) return;
  const bool ownFormat = table.files.format == Format::Other || isTableFormat(table.files.format);
  dropProperties(table.properties, job, [&](const Property& property) {
    return pointsAtSource(property) ||
           (!job.staysInDialect() && !ownFormat && isUnsafeProperty(property, table, job));
  });
  if (table.files.format == Format::Other) return;
  dropProperties(storage.options, job, pointsAtSource);
  dropProperties(storage.serdeProperties, job, pointsAtSource);
}

/// Hive takes any codec at CREATE, and fails on the first INSERT.
void dropLackingCodec(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const Property codec = table.files.codec;
  if (!lacksCodec(table.files, job)) return;
  job.report(diag::LayoutDropped, codec.span, "the compression codec", job.source().title());
  for (Properties* properties : {&table.properties, &storage.options, &storage.serdeProperties})
    properties->take(codec.key);
}

void resetFormat(TablePlan& table, Format format) {
  const StorageClauses& old = table.storage;
  table.storage = {.location = old.location, .span = old.span, .locationSpan = old.locationSpan};
  table.files = {.format = format,
                 .text = {.delimiter = kDefaultDelimiter, .span = table.storage.span}};
}

void changeFormat(TablePlan& table, Format format, Lowering& job) {
  // What is set for one format means nothing, or harm, to another.
  if (isLake(job.from)) {
    if (table.files.format == Format::Other) dropAllProperties(table.storage.serdeProperties, job);
    if (isTableFormat(table.files.format) || table.files.format == Format::Other)
      dropAllProperties(table.storage.options, job);
    dropProperties(table.properties, job, [](const Property& p) {
      const Text family = p.key.substr(0, p.key.find_first_of(".-"));
      return isOneOf(
          family,
          "delta hoodie write hbase kudu kafka druid es avro orc parquet storage_handler "
          "table_type format metadata_location transactional transactional_properties");
    });
  }
  resetFormat(table, format);
  job.formatChanged = true;
}

void applyConfiguredFormat(TablePlan& table, Text name, Lowering& job) {
  Format format = Format::Text;
  for (const Format each :
       {Format::Orc, Format::Parquet, Format::Avro, Format::Delta, Format::Iceberg}) {
    if (sameWord(name, formatName(each))) format = each;
  }
  if (format == table.files.format) return;
  const bool lacking =
      job.to == Dialect::Hive &&
      (format == Format::Delta || (format == Format::Iceberg && job.options.hiveVersion < 4));
  if (table.external || lacking) {
    job.report(
        diag::RuleInvalid, table.name.span(), "format",
        lacking ? "this Hive lacks it" : cat("its files are ", formatName(table.files.format)));
  }
  changeFormat(table, format, job);
}

void spellCompression(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const Text key = table.files.format == Format::Orc       ? "orc.compress"
                   : table.files.format == Format::Parquet ? "parquet.compression"
                                                           : "";
  if (job.rule.compression && !job.isExport && !job.isTransferTable) {
    if (key.empty() && storage.provider.empty())
      job.report(diag::RuleInvalid, table.name.span(), "compression",
                 "only ORC and Parquet tables state one");
    table.properties.take(key);
    storage.options.set("compression", job.arena.lower(*job.rule.compression));
  }
  if (key.empty() || !storage.provider.empty()) return;
  const auto codec = storage.options.take("compression");
  if (!codec) return;
  // Spark takes either word for either format.
  const Text plain = table.files.format == Format::Orc ? "NONE" : "UNCOMPRESSED";
  const bool isPlain = isOneOf(codec->value, "none uncompressed");
  table.properties.set(key, isPlain ? plain : job.arena.keep(upper(codec->value)), codec->span);
}

}  // namespace

bool isTextual(Format format) {
  return format == Format::Text || format == Format::Csv || format == Format::Json ||
         format == Format::Regex || format == Format::SequenceFile;
}

bool hasFormat(const TablePlan& table, const Lowering& job) {
  const StorageClauses& storage = table.storage;
  const bool toHive4 = job.to == Dialect::Hive && job.options.hiveVersion == 4;
  switch (table.files.format) {
    case Format::Json:
      return (job.staysInDialect() && !storage.serde.empty() && storage.serde != kJsonSerde) ||
             job.to == Dialect::Spark || job.options.hiveVersion > 2;
    case Format::Regex:
      return job.staysInDialect() || !contains(storage.serde, ".contrib.");
    case Format::Iceberg:
      // Before Hive 4, a handler is named by its class.
      return job.staysInDialect() ? toHive4 || !sameWord(storage.handler, "iceberg")
                                  : toHive4 && !table.external;
    case Format::Delta:
      return job.to == Dialect::Spark &&
             (job.staysInDialect() || job.options.defaultFormat == DefaultFormat::Delta);
    case Format::Lines:
    case Format::Hudi:
    case Format::Other:
      return job.staysInDialect();
    default:
      return true;
  }
}

const Column* findUnrecordable(const TablePlan& table, const Lowering& job) {
  const auto unrecordable = [&](const Type& type) {
    if (!type.isNested()) return false;
    if (!needsProvider(table, job)) return !holdsInMetastore(type, job.to);
    return std::ranges::any_of(type.members,
                               [](const Field& field) { return clientsSplit(field.name); });
  };
  const auto found = std::ranges::find_if(
      table.columns, [&](const Column& column) { return anyType(column.type, unrecordable); });
  return found == table.columns.end() ? nullptr : &*found;
}

bool holdsInMetastore(const Type& type, Dialect dialect) {
  if (type.is(TypeKind::Map)) return dialect == Dialect::Spark || !type.members[0].type.isNested();
  const auto plain = [](const Field& field) {
    return std::ranges::all_of(field.name, [](char c) { return isWordChar(c) || c == ' '; });
  };
  return !type.is(TypeKind::Struct) ||
         (!type.members.empty() && std::ranges::all_of(type.members, plain));
}

void chooseKind(TablePlan& table, Lowering& job) {
  // Hive also shows Spark's own tables.
  if (!table.storage.provider.empty()) job.from = job.typesFrom = Dialect::Spark;
  if (job.from == Dialect::Dws && job.as == TableKind::Foreign && !table.external) {
    job.isExport = table.external = true;
    job.access.unmappedLocation = transferFolder(table.name, "export", job);
    table.files = {.format = Format::Orc};
    table.storage = {.location = mappedLocation(job.access.unmappedLocation, job)};
    return;
  }
  const bool wasExternal = table.external;
  settleKind(table, job, obstacleOf);
  job.filesLeft = wasExternal && !table.external;
}

void chooseFormat(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const Format standard = job.to == Dialect::Hive ? Format::Orc : Format::Parquet;
  if (!table.external && !isLake(job.from)) {
    resetFormat(table, table.files.format == Format::Orc || table.files.format == Format::Parquet
                           ? table.files.format
                       : table.likes.empty() ? standard
                                             : Format::Unstated);
  } else if (!table.external) {
    // Hive's only typed text has no quotes, so it would not hold what Spark's CSV does. A table of
    // its own behind a handler or data source would still be the source's rows.
    const bool unfit =
        (table.files.format == Format::Csv && !storage.provider.empty() && !job.staysInDialect()) ||
        (isTextual(table.files.format) && !textObstacle(table, job).empty()) ||
        (job.to == Dialect::Spark && !storage.handler.empty()) ||
        (job.filesLeft && table.files.format == Format::Other);
    const bool textWithSettings =
        isTextual(table.files.format) && !table.files.obstacle.empty() && !job.staysInDialect();
    if (unfit || textWithSettings || !hasFormat(table, job)) {
      if (!job.rule.format)
        job.report(
            diag::FormatChanged, storage.span, formatName(standard),
            table.files.format == Format::Other ? "as the source" : formatName(table.files.format));
      changeFormat(table, standard, job);
    }
    forgetSourceFiles(table, job);
    dropLackingCodec(table, job);
  }
  if (job.rule.format && !job.isTransferTable) applyConfiguredFormat(table, *job.rule.format, job);
  const bool provided = needsProvider(table, job);
  if (job.to == Dialect::Spark && !provided) job.facts |= fact::HiveFormat;
  if (provided && table.files.format == Format::Parquet && !table.external)
    job.facts |= fact::OwnParquet;
  if (provided && isTableFormat(table.files.format)) job.facts |= fact::TableFormat;
  if (table.files.format == Format::Csv && !provided) stringifyCsvColumns(table, job.report);
  while (const Column* found = findUnrecordable(table, job)) {
    Column& column = table.columns[found - table.columns.data()];
    job.report(diag::TypeAsText, column.type.span, job.source().spell(column), {"STRING"});
    column.type = {.kind = TypeKind::String, .span = column.type.span};
  }
}

void spellStorage(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const Format format = table.files.format;
  const bool provided = needsProvider(table, job);
  table.partitionsBySpec = format == Format::Iceberg;
  if (job.from == Dialect::Dws) storage.options.clear();
  // A LIKE takes no options.
  if (!table.likes.empty() && job.staysInDialect()) dropAllProperties(storage.options, job);
  if (job.staysInDialect() && !job.formatChanged &&
      (format == Format::Other || format == Format::Unstated || !storage.provider.empty() ||
       (isTableFormat(format) && !provided))) {
    if (isDelimited(format) && provided && table.likes.empty() &&
        storage.options.find("delimiter") == nullptr)
      storage.options.set("sep", storage.options.get("sep", ","));
    spellCompression(table, job);
    return;
  }
  storage.provider = storage.storedAs = storage.inputFormat = storage.outputFormat =
      storage.handler = {};
  storage.delimited = false;
  if (isTextual(format) && !(format == Format::Json && provided)) {
    if (format == Format::Json && (!job.staysInDialect() || storage.serde.empty()))
      storage.serde = kJsonSerde;
    spellText(table, job);
  } else if (format != Format::Unstated) {
    if (const auto schema = storage.serdeProperties.take("avro.schema.literal"))
      table.properties.set(schema->key, schema->value, schema->span);
    if (format != Format::RcFile || !storage.serde.ends_with(".ColumnarSerDe")) {
      storage.serde = {};
      std::erase_if(storage.serdeProperties, [](const Property& p) {
        return p.key.ends_with(".delim") || p.key.starts_with("serialization.") || p.key == "path";
      });
      dropAllProperties(storage.serdeProperties, job);
    }
    (provided                    ? storage.provider
     : format == Format::Iceberg ? storage.handler
                                 : storage.storedAs) =
        provided ? formatName(format) : job.arena.keep(upper(formatName(format)));
  }
  spellCompression(table, job);
  if (storage.provider.empty()) dropAllProperties(storage.options, job);
}

}  // namespace ddlport::lake
