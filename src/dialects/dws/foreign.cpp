// Foreign tables: over a lake's files, or for an export.
#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "passes/passes.h"

namespace ddlport::dws {
namespace {

/// DWS's name for a Java character set; empty if it has none.
Text encodingOf(Text name) {
  if (name.empty()) return "utf8";
  if (isOneOf(name, "gbk gb2312 cp936")) return "gbk";
  return isOneOf(name, "iso-8859-1 iso8859-1 iso8859_1 latin1") ? "latin1" : "";
}

Text textObstacle(const Table& table) {
  const TextLayout& text = table.storage.text;
  const bool csv = table.storage.format == Format::Csv;
  const Text marker = text.nullMarker.value_or("");
  if (const Text why = refusedDelimiter(text.delimiter, csv); !why.empty()) return why;
  if (text.footerLines > 0) return "it cannot skip a footer";
  if (text.headerLines > (csv ? 1 : 0)) return "it skips a header only in CSV, and only one line";
  if (!csv && !text.escape.empty()) return "its text has an escape character";
  if (csv &&
      (text.quote.size() != 1 || text.escape.size() > 1 || contains(text.delimiter, text.quote)))
    return "its quote is not a byte of its own";
  if (marker.size() > 100 || contains(marker, text.delimiter) ||
      marker.find_first_of(Text("\r\n\0", 3)) != Text::npos)
    return "it refuses the null marker";
  return encodingOf(text.encoding).empty() ? "it does not know the encoding" : "";
}

Text locationObstacle(Text location) {
  const Uri uri(location);
  if (!uri.onHdfs() && !uri.onObs()) return "it reaches only OBS and HDFS";
  if (contains(uri.authority, '@') || (uri.onObs() && uri.authority.empty()))
    return "its location does not start with a plain bucket or name node";
  return uri.path.find_first_of(", \t\n*?") == Text::npos
             ? ""
             : "its folder's name holds a comma, a blank or a wildcard";
}

Obstacle obstacleOf(const Table& table, Job& job) {
  const Storage& storage = table.storage;
  const bool textual = storage.format == Format::Text || storage.format == Format::Csv;
  const bool columnar = storage.format == Format::Orc || storage.format == Format::Parquet;
  if (!isLake(job.from)) return {"it has none in a lake", {}};
  if (!table.likes.empty()) return {"its columns are not known", {}};
  if (!textual && !columnar && storage.format != Format::Json)
    return {job.arena.cat("it cannot read ", formatName(storage.format)), storage.span};
  if (const Text why = locationObstacle(storage.location); !why.empty())
    return {why, storage.locationSpan};
  if (const Text why = textual ? textObstacle(table) : ""; !why.empty())
    return {why, storage.text.span};
  if (!storage.history.empty()) return {storage.history, {}};
  if (columnar && !storage.reshaped.empty()) return {storage.reshaped, {}};
  if (!table.partitionKeys.empty() && !columnar && (Uri(storage.location).onObs() || !textual)) {
    return {
        textual ? "on OBS only ORC and Parquet can be partitioned" : "JSON cannot be partitioned",
        table.partitionSpan};
  }
  for (const Column& column : table.columns) {
    if (column.partition && !isFolderKey(column.type))
      return {"a partition column of this type is not allowed", column.type.span};
    if (column.type.isNested() && storage.format == Format::Json)
      return {"it reads only flat JSON", column.type.span};
    const Type* configured =
        job.aid || !columnar ? nullptr : job.settings.overrideFor(column, job.rule);
    if (configured != nullptr && !(configured->isText() && column.type.isText()) &&
        !configured->is(TypeKind::Json) &&
        (configured->kind != column.type.kind || configured->size != column.type.size ||
         configured->scale != column.type.scale)) {
      return {"a configured type differs from that in the files", column.type.span};
    }
  }
  return typeObstacle(table, job);
}

/// The store that a location is in, in the form of `Server::root`.
std::string rootOf(const Uri& uri) {
  return uri.onObs() ? "obs://" : cat("hdfs://", uri.authority);
}

Text chooseServer(const Uri& uri, const Options& options) {
  const auto reaches = [&](Text root) {
    return Uri(root).onObs() == uri.onObs() &&
           (uri.onObs() || uri.authority.empty() || Uri(root).authority.empty() ||
            sameWord(Uri(root).authority, uri.authority));
  };
  const auto named = options.servers.find(options.server);
  if (!options.server.empty() && (named == options.servers.end() || reaches(named->second)))
    return options.server;
  for (const auto& [name, root] : options.servers) {
    if (reaches(root)) return name;
  }
  return uri.onObs() ? "obs_server" : "hdfs_server";
}

Text folderName(const Uri& uri, Arena& arena) {
  return arena.cat(uri.onObs() ? "/" : "", uri.onObs() ? uri.authority : "",
                   withoutFinalSlash(uri.path), '/');
}

void addTextOptions(const Table& table, Properties& options, Job& job) {
  const TextLayout& text = table.storage.text;
  options.set("delimiter", text.delimiter);
  // OpenCSVSerde has no null marker, so one is given that it cannot read back either.
  options.set("null", text.nullMarker.value_or("\\N"));
  if (table.storage.format == Format::Csv) {
    options.set("quote", text.quote);
    options.set("escape", text.escape.empty() ? text.quote : text.escape);
    if (text.headerLines == 1) options.set("header", "true");
  } else {
    options.set("noescaping", "true");
  }
  options.set("ignore_extra_data", "true");
  options.set("fill_missing_fields", "true");
  if (!table.storage.serde.empty() && table.storage.format == Format::Csv) {
    job.report(Code::RowsMayDiffer, text.span,
               "OpenCSVSerde drops backslashes from the data, and DWS keeps them");
  } else if (!table.storage.provider.empty() && !text.nullMarker.value_or("").empty()) {
    job.report(Code::RowsMayDiffer, text.span,
               "Spark reads an empty field as NULL beside the null marker, and DWS does not");
  }
}

/// The same foreign table, at its mapped location.
void remap(Storage& storage, Job& job) {
  const Text mapped = mappedLocation(storage.location, job);
  if (mapped == storage.location) return;
  if (const Text why = locationObstacle(mapped); !why.empty())
    job.report(Code::CannotReadInPlace, storage.locationSpan, "DWS", why);
  const Uri uri(mapped);
  if (storage.options.find("foldername") == nullptr && uri.onObs()) {
    storage.options.set("location", mapped);
    return;
  }
  storage.options.take("location");
  storage.options.set("foldername", folderName(uri, job.arena));
  if (rootOf(uri) != rootOf(Uri(storage.location)))
    storage.server = {chooseServer(uri, job.options)};
  storage.location = mapped;
}

}  // namespace

void chooseKind(Table& table, Job& job) {
  Storage& storage = table.storage;
  if (job.from != Dialect::Dws) {
    if (job.exports) return;
    settleKind(table, job, obstacleOf);
  } else if (job.as == TableKind::Foreign) {
    job.exports = true;
    storage = {.format = Format::Orc,
               .location = transferFolder(table.name, "export", job),
               .access = Storage::Access::Write};
    table.name.table.text = job.arena.cat(table.name.table.text, "_export");
    table.external = true;
  } else if (job.as == TableKind::Table && table.external) {
    job.report(Code::StartsEmpty, storage.span);
    table.external = false;
    table.spread.reset();
    table.clauses.clear();
    storage = {};
  }
  if (!table.likes.empty() && job.exports) {
    job.report(Code::LikeUnresolved, table.likes[0].source.span(), table.likes[0].source.display(),
               "no input defines it");
  }
}

void spellForeign(Table& table, Job& job) {
  Storage& storage = table.storage;
  if (job.same()) {
    for (Property& option : storage.options) option.key = job.arena.lower(option.key);
    const Text folder = storage.options.get("foldername");
    if (Uri(storage.location).onObs() && !folder.empty() && !folder.ends_with('/')) {
      storage.options.set("foldername", job.arena.cat(folder, '/'));
    }
    if (table.external) remap(storage, job);
    return;
  }
  if (!table.external) {
    if (storage.format == Format::Other)
      dropProperties(storage.serdeProperties, job, [](const Property&) { return true; });
    if (storage.format != Format::Csv && storage.format != Format::Text)
      dropProperties(storage.options, job, [](const Property&) { return true; });
    return;
  }
  const Uri uri(storage.location);
  if (const Text why = job.exports ? locationObstacle(storage.location) : ""; !why.empty()) {
    job.report(Code::RuleInvalid, table.name.span(), "transfer-dir",
               cat("DWS cannot write there, as ", why));
  }
  Properties options{{"format", formatName(storage.format)},
                     {"foldername", folderName(uri, job.arena)},
                     {"encoding", encodingOf(storage.text.encoding)}};
  if (storage.format == Format::Text || storage.format == Format::Csv)
    addTextOptions(table, options, job);
  if (job.exports && job.rule.compression) {
    const bool known = isOneOf(*job.rule.compression, "zlib snappy lz4 none");
    if (!known) job.report(Code::CodecReplaced, table.name.span(), *job.rule.compression, "zlib");
    options.set("compression", known ? job.arena.lower(*job.rule.compression) : "zlib");
  }
  storage.options = std::move(options);
  storage.server = {chooseServer(uri, job.options)};
  storage.server.text = job.arena.lower(storage.server.text);
  job.serverRoot = job.arena.keep(rootOf(uri));
  if (job.exports) return;
  if (!uri.onObs() && !uri.authority.empty())
    job.report(Code::NameNodeOmitted,
               storage.locationSpan.empty() ? table.name.span() : storage.locationSpan,
               uri.authority);
  if (!job.namesAreFree) job.report(Code::HistoryHidden, table.name.span());
}

}  // namespace ddlport::dws
