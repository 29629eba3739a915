// What a DWS table's clauses mean.
#include "analysis/source_checks.h"
#include "base/uri.h"
#include "dialects/dws/dws.h"

namespace ddlport::dws {
namespace {

void resolveColumns(TableDefinition& table, Analysis& job) {
  for (Column& column : table.columns) {
    if (column.type.isInteger() && contains(column.type.spelling, "serial")) {
      column.notNull = NotNull::Enforced;
      if (column.notNullSpan.empty()) column.notNullSpan = column.type.span;
      column.clauses =
          job.arena.make(Clause{Clause::Kind::Serial, {}, column.type.span, column.clauses});
    }
    if (table.external && column.notNull == NotNull::Enforced)
      column.notNull = NotNull::Informational;
  }
  for (Constraint& constraint : table.constraints)
    constraint.enforced = constraint.enforced && !table.external;
  for (const PartitionKey& key : table.partitionKeys) {
    if (Column* column = table.column(key.column.text)) column->partition = true;
  }
  const Constraint* key = table.primaryKey();
  for (const Name& name : key != nullptr && key->enforced ? key->columns : std::vector<Name>{}) {
    if (Column* column = table.column(name.text)) column->notNull = NotNull::Enforced;
  }
}

bool isUtf8(Text encoding) { return isOneOf(encoding, "utf8 utf-8 unicode"); }

void resolveText(TableDefinition& table) {
  const StorageClauses& storage = table.storage;
  const Properties& options = storage.options;
  const bool csv = table.files.format == Format::Csv;
  TextLayout& text = table.files.text;
  text.span = storage.span;
  text.delimiter = options.get("delimiter", csv ? "," : "\t");
  text.nullMarker = options.get("null", csv ? "" : "\\N");
  text.quote = csv ? options.get("quote", "\"") : "";
  text.escape = csv ? options.get("escape", text.quote) : options.isOn("noescaping") ? "" : "\\";
  text.headerLines = options.isOn("header") ? 1 : 0;
  text.multiLine = csv;
  if (!isUtf8(options.get("encoding", "utf8"))) text.encoding = options.get("encoding");
  if (!isOneOf(options.get("eol", "\n"), "\n \r\n 0x0a 0x0d0a \\n \\r\\n"))
    table.files.obstacle = "its lines end in a mark of their own";
}

bool isSafeOption(const Property& option, Format format) {
  // The location, the text layout and the codec hold these.
  constexpr Text kCarried =
      "format foldername location delimiter null quote escape noescaping header eol compression";
  // These choose how DWS gets or writes the bytes, or whether it stops where another engine reads
  // NULL.
  constexpr Text kHarmless =
      "access_key secret_access_key security_token encrypt region chunksize cache_policy totalrows "
      "file_split_threshold filesize version checkencoding fill_missing_fields ignore_extra_data "
      "force_mapping";
  if (isOneOf(option.key, kCarried) || isOneOf(option.key, kHarmless)) return true;
  if (isOneOf(option.key, "compatible_illegal_chars bom"))
    return isOneOf(option.value, "false off");
  if (!isOneOf(option.key, "encoding dataencoding")) return false;
  // Java knows these by DWS's names.
  const bool recoded = format == Format::Text || format == Format::Csv;
  return isUtf8(option.value) || (recoded && isOneOf(option.value, "gbk gb18030 latin1"));
}

/// Makes an obstacle of any option that is not known to leave the rows as they are.
void checkOptions(TableDefinition& table, Analysis& job) {
  StorageClauses& storage = table.storage;
  if (const Property* codec = storage.options.find("compression")) {
    table.files.codec = {codec->key, job.arena.lower(codec->value), codec->span};
    // Parquet's own names for DWS's codecs. Its `lz4` is not the one that Hive reads.
    if (table.files.format == Format::Parquet && table.files.codec.value == "zlib")
      table.files.codec.value = "gzip";
    if (table.files.format == Format::Parquet && table.files.codec.value == "lz4")
      table.files.obstacle = "DWS's `lz4` is not Hadoop's";
    if (table.files.codec.value == "lz4_hadoop") table.files.codec.value = "lz4";
  }
  for (const Property& option : storage.options) {
    if (table.files.obstacle.empty() && !isSafeOption(option, table.files.format))
      table.files.obstacle =
          job.arena.cat("it is not known to read them as `", option.key, "` asks");
  }
  for (const Clause& clause : table.clauses) {
    if (clause.kind == Clause::Kind::RejectLimit && table.files.obstacle.empty())
      table.files.obstacle = "DWS leaves out the lines that it rejects";
  }
}

Text rootOfServer(TableDefinition& table, Analysis& job) {
  const Name& server = table.storage.server;
  for (const auto& [name, root] : job.options.servers) {
    if (sameWord(name, server.text)) return root;
  }
  if (const auto defined = job.catalog.serverRoot(server.text)) return job.arena.keep(*defined);
  const bool obs = containsIgnoringCase(server.text, "obs");
  table.files.guessedStore = obs ? "OBS" : "HDFS";
  return obs ? "obs://" : "hdfs://";
}

void resolveLocation(TableDefinition& table, Analysis& job) {
  StorageClauses& storage = table.storage;
  const Property* folder = storage.options.find("foldername");
  const Property* given = folder != nullptr ? folder : storage.options.find("location");
  if (given == nullptr || (folder == nullptr && !Uri(given->value).onObs())) {
    table.files.obstacle = "its rows are not in a folder on OBS or HDFS";
    return;
  }
  const Text path = trim(given->value);
  storage.locationSpan = given->span;
  if (contains(path, ',') || contains(path, '|')) {
    table.files.obstacle = "it reads several folders";
  } else if (folder == nullptr) {
    storage.location = path;
    if (!path.ends_with('/'))
      table.files.obstacle = "its location is a prefix of file names, not a folder";
  } else if (const Text root = rootOfServer(table, job);
             root.empty() || !contains("/$", path.empty() ? ' ' : path[0])) {
    table.files.obstacle = "its rows are not in a folder on OBS or HDFS";
  } else if (Uri(root).onObs()) {
    storage.location = job.arena.cat("obs://", path.substr(path[0] == '/' ? 1 : 0));
  } else {
    storage.location =
        Uri(root).authority.empty() ? path : job.arena.cat(withoutFinalSlash(root), path);
  }
}

}  // namespace

void resolveStorage(TableDefinition& table, Analysis& job) {
  resolveColumns(table, job);
  if (!table.external) return;
  StorageClauses& storage = table.storage;
  const Text format = storage.options.get("format", "text");
  table.files.format = Format::Other;
  for (const Format known :
       {Format::Text, Format::Csv, Format::Json, Format::Orc, Format::Parquet, Format::Hudi}) {
    if (sameWord(format, formatName(known))) table.files.format = known;
  }
  if (table.files.format == Format::Hudi || table.files.format == Format::Other)
    table.files.obstacle = job.arena.cat("it is stored as `", format, '`');
  if (table.files.format == Format::Text || table.files.format == Format::Csv) resolveText(table);
  resolveLocation(table, job);
  checkOptions(table, job);
}

void handOver(TablePlan& table, Lowering& job) {
  const bool onlyWrites = table.storage.access == StorageClauses::Access::Write;
  job.fileWriter = onlyWrites ? writer::DwsWritten : writer::DwsRead;
  // Within DWS the table keeps its server, unless its location is mapped.
  const bool storeMatters = job.to != Dialect::Dws || !job.options.locations.empty();
  const Name& server = table.storage.server;
  if (storeMatters && !table.files.guessedStore.empty())
    job.report(diag::ServerGuessed, server.span, server, table.files.guessedStore);
}

}  // namespace ddlport::dws
