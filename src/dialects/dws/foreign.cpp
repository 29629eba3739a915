// Foreign tables: over a lake's files, or for an export.
#include <algorithm>

#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "passes/passes.h"

namespace ddlport::dws {
namespace {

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
  }
}

void addReadingOptions(const Table& table, Properties& options, Job& job) {
  const Storage& storage = table.storage;
  // By default DWS replaces bytes that are not of the encoding, and says nothing.
  options.set("checkencoding", "high");
  if (isGzipped(storage)) options.set("compression", "gzip");
  if (storage.format != Format::Parquet) return;
  // By default DWS takes Parquet's days for Julian ones, which Spark 3 and 4 do not write.
  const bool hasDays = std::ranges::any_of(table.columns, [](const Column& column) {
    return !column.partition && column.type.is(TypeKind::Date, TypeKind::Timestamp);
  });
  if (hasDays && job.from == Dialect::Spark && job.options.dwsVersion >= kJulianAdjust)
    options.set("julian_adjust", "false");
  if (storage.columnsAdded > 0) {
    job.report(Code::RowsMayDiffer, storage.span,
               "older Parquet files lack the added columns, and DWS asks for all of them");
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
  if (!job.exports) addReadingOptions(table, options, job);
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
