// Which files a Hive or Spark table's clauses and properties describe.
#include <algorithm>

#include "analysis/source_checks.h"
#include "dialects/lake/lake.h"

namespace ddlport::lake {
namespace {

struct Known {
  Text name;
  Format format;
};

constexpr std::array kWords = std::to_array<Known>({{"textfile", Format::Text},
                                                    {"orc", Format::Orc},
                                                    {"orcfile", Format::Orc},
                                                    {"parquet", Format::Parquet},
                                                    {"parquetfile", Format::Parquet},
                                                    {"avro", Format::Avro},
                                                    {"avrofile", Format::Avro},
                                                    {"rcfile", Format::RcFile},
                                                    {"sequencefile", Format::SequenceFile},
                                                    {"jsonfile", Format::Json}});
constexpr std::array kProviders = std::to_array<Known>({{"parquet", Format::Parquet},
                                                        {"orc", Format::Orc},
                                                        {"csv", Format::Csv},
                                                        {"json", Format::Json},
                                                        {"text", Format::Lines},
                                                        {"avro", Format::Avro},
                                                        {"delta", Format::Delta},
                                                        {"iceberg", Format::Iceberg},
                                                        {"hudi", Format::Hudi}});
constexpr std::array kSerdes = std::to_array<Known>({{"LazySimpleSerDe", Format::Text},
                                                     {"MultiDelimitSerDe", Format::Text},
                                                     {"OpenCSVSerde", Format::Csv},
                                                     {"JsonSerDe", Format::Json},
                                                     {"RegexSerDe", Format::Regex},
                                                     {"OrcSerde", Format::Orc},
                                                     {"ParquetHiveSerDe", Format::Parquet},
                                                     {"AvroSerDe", Format::Avro},
                                                     {"LazyBinaryColumnarSerDe", Format::RcFile},
                                                     {"ColumnarSerDe", Format::RcFile},
                                                     {"HiveIcebergSerDe", Format::Iceberg}});
constexpr std::array kInputFormats =
    std::to_array<Known>({{"TextInputFormat", Format::Text},
                          {"SequenceFileInputFormat", Format::SequenceFile},
                          {"RCFileInputFormat", Format::RcFile},
                          {"OrcInputFormat", Format::Orc},
                          {"MapredParquetInputFormat", Format::Parquet},
                          {"AvroContainerInputFormat", Format::Avro},
                          {"HoodieParquetInputFormat", Format::Hudi},
                          {"HoodieParquetRealtimeInputFormat", Format::Hudi},
                          {"HiveIcebergInputFormat", Format::Iceberg}});

/// A class from anywhere else may do anything, whatever its name.
constexpr std::array<Text, 5> kKnownPackages{"org.apache.", "org.openx.data.jsonserde.",
                                             "parquet.hive.", "com.databricks.spark.", "io.delta."};

/// Looks up a word, or a class by its last part.
Format lookUp(std::span<const Known> known, Text name) {
  const auto holdsName = [&](Text package) { return name.starts_with(package); };
  if (contains(name, '.') && std::ranges::none_of(kKnownPackages, holdsName)) return Format::Other;
  name.remove_prefix(name.rfind('.') + 1);
  const auto found =
      std::ranges::find_if(known, [&](const Known& entry) { return sameWord(entry.name, name); });
  return found == known.end() ? Format::Other : found->format;
}

/// Spark's `USING hive OPTIONS (...)` is another way to write Hive's clauses.
void unpackHiveOptions(StorageClauses& storage) {
  constexpr std::array<std::pair<Text, Text>, 5> kDelimiters{
      {{"fieldDelim", "field.delim"},
       {"escapeDelim", "escape.delim"},
       {"collectionDelim", "collection.delim"},
       {"mapkeyDelim", "mapkey.delim"},
       {"lineDelim", "line.delim"}}};
  const auto take = [&](Text key) { return storage.options.take(key).value_or(Property{}).value; };
  storage.provider = {};
  storage.storedAs = take("fileFormat");
  storage.serde = take("serde");
  storage.inputFormat = take("inputFormat");
  storage.outputFormat = take("outputFormat");
  if (storage.storedAs.empty() && storage.inputFormat.empty()) storage.storedAs = "textfile";
  for (const auto& [option, key] : kDelimiters) {
    if (const auto given = storage.options.take(option))
      storage.serdeProperties.set(key, given->value, given->span);
  }
  storage.serdeProperties.insert(storage.serdeProperties.end(), storage.options.begin(),
                                 storage.options.end());
  storage.options.clear();
}

/// Impala has words for two formats that Hive names by a handler and by classes.
void unpackImpalaWords(StorageClauses& storage) {
  if (sameWord(storage.storedAs, "iceberg")) {
    storage.storedAs = {};
    storage.handler = "ICEBERG";
  } else if (sameWord(storage.storedAs, "hudiparquet")) {
    storage.storedAs = {};
    storage.serde = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";
    storage.inputFormat = "org.apache.hudi.hadoop.HoodieParquetInputFormat";
    storage.outputFormat = "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat";
  }
}

Format defaultFormat(const TableDefinition& table, const Analysis& job) {
  switch (job.options.defaultFormat) {
    case DefaultFormat::Text:
      return Format::Text;
    case DefaultFormat::Parquet:
      return Format::Parquet;
    case DefaultFormat::Orc:
      return Format::Orc;
    case DefaultFormat::Delta:
      return Format::Delta;
    case DefaultFormat::Acid:
      return table.external ? Format::Text : Format::Orc;
    case DefaultFormat::Engine:
      break;
  }
  if (table.properties.isOn("transactional")) return Format::Orc;
  return job.from == Dialect::Spark ? Format::Parquet : Format::Text;
}

/// A word that is near no format's is some vendor's own format.
void reportMisspeltFormat(const StorageClauses& storage, Analysis& job) {
  std::vector<Text> words;
  words.reserve(kWords.size());
  for (const Known& word : kWords) words.push_back(word.name);
  const Text meant = nearestWord(storage.storedAs, words);
  const std::string why = cat("there is no file format `", storage.storedAs, '`');
  const size_t length =
      std::min<size_t>(storage.storedAs.size(), storage.span.end - storage.span.begin);
  const Span word = storage.span.last(static_cast<std::uint32_t>(length));
  if (meant.empty()) {
    job.refuse(word, why);
    return;
  }
  job.report(diag::SyntaxError, word, why);
  job.report.suggest(upper(meant));
}

Format formatOfClasses(TableDefinition& table, Analysis& job) {
  const StorageClauses& storage = table.storage;
  const Format rows = storage.serde.empty() ? Format::Unstated : lookUp(kSerdes, storage.serde);
  const Format files = !storage.storedAs.empty()     ? lookUp(kWords, storage.storedAs)
                       : storage.inputFormat.empty() ? Format::Text
                                                     : lookUp(kInputFormats, storage.inputFormat);
  if (files == Format::Other && storage.inputFormat.empty() && !contains(storage.storedAs, '{'))
    reportMisspeltFormat(storage, job);
  if (files == Format::Other || rows == Format::Other) {
    const Text culprit = rows == Format::Other         ? storage.serde
                         : storage.inputFormat.empty() ? storage.storedAs
                                                       : storage.inputFormat;
    table.files.obstacle = job.arena.cat("it needs `", culprit, '`');
    return Format::Other;
  }
  if (rows == Format::Unstated || isTableFormat(files) ||
      (rows == Format::Text && files == Format::SequenceFile))
    return files;
  // A SerDe of binary files without their input format still means those files.
  if (files == Format::Text || files == rows) return rows;
  if (rows == Format::Text) return files;
  table.files.obstacle = "its SerDe and its file format do not belong together";
  return Format::Other;
}

Format formatOf(TableDefinition& table, Analysis& job) {
  StorageClauses& storage = table.storage;
  if (!storage.handler.empty()) {
    if (containsIgnoringCase(storage.handler, "iceberg")) return Format::Iceberg;
    table.files.obstacle = job.arena.cat("its rows are behind `", storage.handler, '`');
    return Format::Other;
  }
  if (!storage.provider.empty()) {
    const Format format = lookUp(kProviders, storage.provider);
    if (format == Format::Other)
      table.files.obstacle = job.arena.cat("it needs the data source `", storage.provider, '`');
    return format;
  }
  if (sameWord(table.properties.get("table_type"), "iceberg")) return Format::Iceberg;
  if (!storage.storedAs.empty() || !storage.inputFormat.empty() || !storage.serde.empty() ||
      storage.delimited)
    return formatOfClasses(table, job);
  return table.likes.empty() ? defaultFormat(table, job) : Format::Unstated;
}

/// Where ACID is the default, Hive makes every managed table so: ORC in full, others insert-only.
void applyAcidDefault(TableDefinition& table, const Analysis& job) {
  const StorageClauses& storage = table.storage;
  const bool managedFiles = !table.external && !table.temporary && storage.handler.empty() &&
                            storage.provider.empty() && !isTableFormat(table.files.format) &&
                            table.files.format != Format::Unstated;
  if (job.options.defaultFormat != DefaultFormat::Acid || !managedFiles ||
      table.properties.find("transactional") != nullptr)
    return;
  table.properties.set("transactional", "true", table.name.span());
  if (table.files.format != Format::Orc)
    table.properties.set("transactional_properties", "insert_only", table.name.span());
}

bool isBookkeeping(Text key) {
  return startsWithWord(key, "spark.sql.") || startsWithWord(key, "impala.") ||
         startsWithWord(key, "SAS ") ||
         isOneOf(key,
                 "transient_lastDdlTime last_modified_by last_modified_time numFiles numRows "
                 "rawDataSize totalSize "
                 "numPartitions numFilesErasureCoded COLUMN_STATS_ACCURATE STATS_GENERATED "
                 "STATS_GENERATED_VIA_STATS_TASK "
                 "DO_NOT_UPDATE_STATS TRANSLATED_TO_EXTERNAL OBJCAPABILITIES EXTERNAL comment");
}

}  // namespace

void resolveStorage(TableDefinition& table, Analysis& job) {
  StorageClauses& storage = table.storage;
  Properties& properties = table.properties;
  if (const auto path = storage.options.take("path"); path && storage.location.empty()) {
    storage.location = path->value;
    storage.locationSpan = path->span;
  }
  if (sameWord(storage.provider, "hive")) unpackHiveOptions(storage);
  unpackImpalaWords(storage);
  if (const Property* external = properties.find("EXTERNAL");
      external != nullptr && external->key == "EXTERNAL") {
    table.external = sameWord(external->value, "true");
  }
  if (job.from == Dialect::Spark && !storage.location.empty()) table.external = true;
  if (const Property* comment = properties.find("comment")) {
    table.comment = comment->value;
    table.commentSpan = comment->span;
  }
  if (storage.delimiterIsHidden) table.files.obstacle = "its delimiter is not known";
  if (storage.skewedFolders && table.files.history.folderMismatch.empty())
    table.files.history.folderMismatch = "skewed values are kept in folders of their own";
  table.files.format = formatOf(table, job);
  applyAcidDefault(table, job);
  table.files.acid = properties.isOn("transactional");
  if (storage.span.empty()) storage.span = table.name.span();
  if (!storage.provider.empty() &&
      (!storage.storedAs.empty() || storage.delimited || !storage.serde.empty())) {
    job.invalid(storage.span, "`USING` does not go with `STORED AS` or `ROW FORMAT`");
    storage.storedAs = storage.serde = storage.inputFormat = storage.outputFormat = {};
    storage.serdeProperties.clear();
    storage.delimited = false;
  }
  if (table.buckets && table.buckets->count <= 0) table.buckets.reset();
  // Which hash filled the buckets matters only to a table over the same files.
  const bool hashMatters = table.buckets && table.external;
  std::erase_if(properties, [&](const Property& p) {
    return isBookkeeping(p.key) || (p.key == "bucketing_version" && !hashMatters) ||
           (sameWord(p.key, "transactional") && !table.files.acid);
  });
}

}  // namespace ddlport::lake
