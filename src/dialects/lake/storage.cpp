// Which files a Hive or Spark table's clauses and properties describe.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "passes/passes.h"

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

/// Looks up a word, or a class by its last part.
Format lookUp(std::span<const Known> known, Text name) {
  name.remove_prefix(name.rfind('.') + 1);
  const auto found =
      std::ranges::find_if(known, [&](const Known& entry) { return sameWord(entry.name, name); });
  return found == known.end() ? Format::Other : found->format;
}

/// Spark's `USING hive OPTIONS (...)` is another way to write Hive's clauses.
void unpackHiveOptions(Storage& storage) {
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

Format defaultFormat(Table& table, const Job& job) {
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
      if (table.external) return Format::Text;
      table.properties.set("transactional", "true", table.name.span());
      return Format::Orc;
    case DefaultFormat::Engine:
      break;
  }
  if (table.properties.isOn("transactional")) return Format::Orc;
  return job.from == Dialect::Spark ? Format::Parquet : Format::Text;
}

Format formatOfClasses(Storage& storage, Job& job) {
  const Format rows = storage.serde.empty() ? Format::Unstated : lookUp(kSerdes, storage.serde);
  const Format files = !storage.storedAs.empty()     ? lookUp(kWords, storage.storedAs)
                       : storage.inputFormat.empty() ? Format::Text
                                                     : lookUp(kInputFormats, storage.inputFormat);
  if (files == Format::Other && storage.inputFormat.empty() && !contains(storage.storedAs, '{')) {
    job.report(Code::SyntaxError, storage.span,
               cat("there is no file format `", storage.storedAs, '`'));
    std::vector<Text> words;
    for (const Known& word : kWords) words.push_back(word.name);
    if (const Text meant = nearestWord(storage.storedAs, words); !meant.empty()) {
      job.report.findings.back().span.begin =
          storage.span.end - static_cast<std::uint32_t>(std::min<size_t>(
                                 storage.storedAs.size(), storage.span.end - storage.span.begin));
      job.report.suggest(upper(meant));
    }
  }
  if (files == Format::Other || rows == Format::Other) {
    const Text culprit = rows == Format::Other         ? storage.serde
                         : storage.inputFormat.empty() ? storage.storedAs
                                                       : storage.inputFormat;
    storage.obstacle = job.arena.cat("it needs `", culprit, '`');
    return Format::Other;
  }
  if (rows == Format::Unstated || files >= Format::Iceberg ||
      (rows == Format::Text && files == Format::SequenceFile))
    return files;
  // A SerDe of binary files without their input format still means those files.
  if (files == Format::Text || files == rows) return rows;
  if (rows == Format::Text) return files;
  storage.obstacle = "its SerDe and its file format do not belong together";
  return Format::Other;
}

Format formatOf(Table& table, Job& job) {
  Storage& storage = table.storage;
  if (!storage.handler.empty()) {
    if (containsIgnoringCase(storage.handler, "iceberg")) return Format::Iceberg;
    storage.obstacle = job.arena.cat("its rows are behind `", storage.handler, '`');
    return Format::Other;
  }
  if (!storage.provider.empty()) {
    const Format format = lookUp(kProviders, storage.provider);
    if (format == Format::Other)
      storage.obstacle = job.arena.cat("it needs the data source `", storage.provider, '`');
    return format;
  }
  if (sameWord(table.properties.get("table_type"), "iceberg")) return Format::Iceberg;
  if (!storage.storedAs.empty() || !storage.inputFormat.empty() || !storage.serde.empty() ||
      storage.delimited)
    return formatOfClasses(storage, job);
  return table.likes.empty() ? defaultFormat(table, job) : Format::Unstated;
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

void resolveStorage(Table& table, Job& job) {
  Storage& storage = table.storage;
  Properties& properties = table.properties;
  if (const auto path = storage.options.take("path"); path && storage.location.empty()) {
    storage.location = path->value;
    storage.locationSpan = path->span;
  }
  if (sameWord(storage.provider, "hive")) unpackHiveOptions(storage);
  if (const Property* external = properties.find("EXTERNAL");
      external != nullptr && external->key == "EXTERNAL") {
    table.external = sameWord(external->value, "true");
  }
  if (job.from == Dialect::Spark && !storage.location.empty()) table.external = true;
  if (const Property* comment = properties.find("comment")) {
    table.comment = comment->value;
    table.commentSpan = comment->span;
  }
  storage.format = formatOf(table, job);
  storage.acid = properties.isOn("transactional");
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
  const bool hashMatters = table.buckets && table.external && job.same();
  std::erase_if(properties, [&](const Property& p) {
    return isBookkeeping(p.key) || (p.key == "bucketing_version" && !hashMatters) ||
           (sameWord(p.key, "transactional") && !storage.acid);
  });
  resolveText(table, job);
}

}  // namespace ddlport::lake
