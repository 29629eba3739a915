// Foreign tables: over a lake's files, or for an export.
#include <algorithm>

#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "lowering/passes.h"

namespace ddlport::dws {
namespace {

/// The store that a location is in, in the form of `CreateServer::root`.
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

void addTextOptions(const TablePlan& table, Properties& options, Lowering& job) {
  const TextLayout& text = table.files.text;
  options.set("delimiter", text.delimiter);
  // OpenCSVSerde has no null marker, so one is given that it cannot read back either.
  options.set("null", text.nullMarker.value_or("\\N"));
  if (table.files.format == Format::Csv) {
    options.set("quote", text.quote);
    options.set("escape", text.escape.empty() ? text.quote : text.escape);
    if (text.headerLines == 1) options.set("header", "true");
  } else {
    options.set("noescaping", "true");
  }
  options.set("ignore_extra_data", "true");
  options.set("fill_missing_fields", "true");
  if (!table.storage.serde.empty() && table.files.format == Format::Csv) {
    job.noteDifference(text.span,
                       "OpenCSVSerde drops backslashes from the data, and DWS keeps them");
  }
}

void addReadingOptions(const TablePlan& table, Properties& options, Lowering& job) {
  const StorageClauses& storage = table.storage;
  // By default DWS replaces bytes that are not of the encoding, and says nothing.
  options.set("checkencoding", "high");
  if (isGzipped(table.files)) options.set("compression", "gzip");
  if (table.files.format != Format::Parquet) return;
  // By default DWS takes Parquet's days for Julian ones, which Spark 3 and 4 do not write.
  const bool hasDays = std::ranges::any_of(table.columns, [](const Column& column) {
    return !column.partition && column.type.is(TypeKind::Date, TypeKind::Timestamp);
  });
  if (hasDays && job.from == Dialect::Spark && job.options.dwsVersion >= kJulianAdjust)
    options.set("julian_adjust", "false");
  if (table.files.history.columnsAdded > 0) {
    job.noteDifference(storage.span,
                       "older Parquet files lack the added columns, and DWS asks for all of them");
  }
}

/// The same foreign table, at its mapped location.
void remap(StorageClauses& storage, Lowering& job) {
  const Text mapped = mappedLocation(storage.location, job);
  if (mapped == storage.location) return;
  if (const Text why = locationObstacle(mapped); !why.empty())
    job.report(diag::CannotReadInPlace, storage.locationSpan, job.target(), why);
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

void chooseKind(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  if (job.from != Dialect::Dws) {
    if (job.isExport) return;
    const bool wantsFiles =
        job.as == TableKind::Foreign || (job.as == TableKind::Auto && table.external);
    // A foreign table needs its format and columns.
    if (wantsFiles && isLake(job.from) && !table.likes.empty()) {
      refuseUnknownLike(table, job.report);
      return;
    }
    settleKind(table, job, obstacleOf);
  } else if (job.as == TableKind::Foreign) {
    job.isExport = true;
    table.files = {.format = Format::Orc};
    storage = {.location = transferFolder(table.name, "export", job),
               .access = StorageClauses::Access::Write};
    table.name.table.text = job.arena.cat(table.name.table.text, "_export");
    table.external = true;
  } else if (job.as == TableKind::Table && table.external) {
    job.report(diag::StartsEmpty, storage.span);
    table.external = false;
    table.spread.reset();
    table.clauses.clear();
    storage = {};
    table.files = {};
  }
  if (!table.likes.empty() && job.isExport) {
    refuseUnknownLike(table, job.report);
  }
}

void spellForeign(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  if (job.staysInDialect()) {
    for (Property& option : storage.options) option.key = job.arena.lower(option.key);
    const Text folder = storage.options.get("foldername");
    if (Uri(storage.location).onObs() && !folder.empty() && !folder.ends_with('/')) {
      storage.options.set("foldername", job.arena.cat(folder, '/'));
    }
    if (table.external) remap(storage, job);
    return;
  }
  if (!table.external) {
    if (table.files.format == Format::Other) dropAllProperties(storage.serdeProperties, job);
    if (table.files.format != Format::Csv && table.files.format != Format::Text)
      dropAllProperties(storage.options, job);
    return;
  }
  const Uri uri(storage.location);
  if (const Text why = job.isExport ? locationObstacle(storage.location) : ""; !why.empty()) {
    job.report(diag::RuleInvalid, table.name.span(), "transfer-dir",
               cat("DWS cannot write there, as ", why));
  }
  Properties options{{"format", formatName(table.files.format)},
                     {"foldername", folderName(uri, job.arena)},
                     {"encoding", encodingOf(table.files.text.encoding)}};
  if (table.files.format == Format::Text || table.files.format == Format::Csv)
    addTextOptions(table, options, job);
  if (!job.isExport) addReadingOptions(table, options, job);
  if (job.isExport && job.rule.compression) {
    const bool known = isOneOf(*job.rule.compression, "zlib snappy lz4 none");
    if (!known) job.report(diag::CodecReplaced, table.name.span(), *job.rule.compression, "zlib");
    options.set("compression", known ? job.arena.lower(*job.rule.compression) : "zlib");
  }
  storage.options = std::move(options);
  storage.server = {chooseServer(uri, job.options)};
  storage.server.text = job.arena.lower(storage.server.text);
  job.access.serverRoot = job.arena.keep(rootOf(uri));
  if (job.isExport) return;
  if (!uri.onObs() && !uri.authority.empty())
    job.report(diag::NameNodeOmitted,
               storage.locationSpan.empty() ? table.name.span() : storage.locationSpan,
               uri.authority);
  if (!job.writesNewFiles) job.report(diag::HistoryHidden, table.name.span());
}

}  // namespace ddlport::dws
