// What a DWS table's clauses mean.
#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "passes/passes.h"

namespace ddlport::dws {
namespace {

void resolveColumns(Table& table, Job& job) {
  for (Column& column : table.columns) {
    if (column.type.isInteger() && contains(column.type.spelling, "serial")) {
      column.notNull = NotNull::Enforced;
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

void resolveText(Storage& storage) {
  const Properties& options = storage.options;
  const bool csv = storage.format == Format::Csv;
  TextLayout& text = storage.text;
  text.span = storage.span;
  text.delimiter = options.get("delimiter", csv ? "," : "\t");
  text.nullMarker = options.get("null", csv ? "" : "\\N");
  text.quote = csv ? options.get("quote", "\"") : "";
  text.escape = csv ? options.get("escape", text.quote) : options.isOn("noescaping") ? "" : "\\";
  text.headerLines = options.isOn("header") ? 1 : 0;
  text.multiLine = csv;
  if (!isOneOf(options.get("encoding", "utf8"), "utf8 utf-8 unicode"))
    text.encoding = options.get("encoding");
  if (!isOneOf(options.get("eol", "\n"), "\n \r\n 0x0a 0x0d0a \\n \\r\\n"))
    storage.obstacle = "its lines end in a mark of their own";
  for (const Property& option : options) {
    if (option.key.ends_with("_format"))
      storage.obstacle = "its dates are in a format of their own";
  }
}

Text rootOfServer(const Name& server, Job& job) {
  for (const auto& [name, root] : job.options.servers) {
    if (sameWord(name, server.text)) return root;
  }
  if (const auto defined = job.surroundings.serverRoot(server.text))
    return job.arena.keep(*defined);
  const bool obs = containsIgnoringCase(server.text, "obs");
  if (job.options.to && job.to != Dialect::Json &&
      (job.to != Dialect::Dws || !job.options.locations.empty())) {
    job.report(Code::ServerGuessed, server.span, server.text, obs ? "OBS" : "HDFS");
  }
  return obs ? "obs://" : "hdfs://";
}

void resolveLocation(Storage& storage, Job& job) {
  const Property* folder = storage.options.find("foldername");
  const Property* given = folder != nullptr ? folder : storage.options.find("location");
  if (given == nullptr || (folder == nullptr && !Uri(given->value).onObs())) {
    storage.obstacle = "its rows are not in a folder on OBS or HDFS";
    return;
  }
  const Text path = trim(given->value);
  storage.locationSpan = given->span;
  if (contains(path, ',') || contains(path, '|')) {
    storage.obstacle = "it reads several folders";
  } else if (folder == nullptr) {
    storage.location = path;
    if (!path.ends_with('/'))
      storage.obstacle = "its location is a prefix of file names, not a folder";
  } else if (const Text root = rootOfServer(storage.server, job);
             root.empty() || !contains("/$", path.empty() ? ' ' : path[0])) {
    storage.obstacle = "its rows are not in a folder on OBS or HDFS";
  } else if (Uri(root).onObs()) {
    storage.location = job.arena.cat("obs://", path.substr(path[0] == '/' ? 1 : 0));
  } else {
    storage.location =
        Uri(root).authority.empty() ? path : job.arena.cat(withoutFinalSlash(root), path);
  }
}

}  // namespace

void resolveStorage(Table& table, Job& job) {
  resolveColumns(table, job);
  if (!table.external) return;
  Storage& storage = table.storage;
  const Text format = storage.options.get("format", "text");
  storage.format = Format::Other;
  for (const Format known :
       {Format::Text, Format::Csv, Format::Json, Format::Orc, Format::Parquet, Format::Hudi}) {
    if (sameWord(format, formatName(known))) storage.format = known;
  }
  if (storage.format >= Format::Hudi)
    storage.obstacle = job.arena.cat("it is stored as `", format, '`');
  if (storage.format == Format::Text || storage.format == Format::Csv) resolveText(storage);
  resolveLocation(storage, job);
}

}  // namespace ddlport::dws
