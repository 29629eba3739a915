// Where a table's files are, and whether the target is laid over them.
#include "base/uri.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

/// The folder of a Hive or Spark table that gives none, or only a relative one.
Text defaultLocation(const Table& table, Job& job) {
  const Text schema = table.name.schema.text;
  std::string folder = schema.empty() ? "" : job.surroundings.schemaLocation(schema);
  if (folder.empty()) {
    folder = withoutFinalSlash(job.options.warehouse);
    if (!schema.empty() && !sameWord(schema, "default"))
      append(folder, '/', table.name.schema.templated ? std::string(schema) : lower(schema), ".db");
  }
  const Name& name = table.storage.folderName.empty() ? table.name.table : table.storage.folderName;
  const Text own = !table.storage.location.empty() ? table.storage.location
                   : name.templated                ? name.text
                                                   : job.arena.lower(name.text);
  return job.arena.cat(withoutFinalSlash(folder), '/', own);
}

bool isRelative(Text location) {
  return !location.empty() && Uri(location).scheme.empty() && !contains("/${", location[0]);
}

Obstacle locate(Table& table, Job& job) {
  Storage& storage = table.storage;
  const bool hasFiles =
      storage.format != Format::Other || (storage.handler.empty() && storage.provider.empty());
  if (isRelative(storage.location) && job.from == Dialect::Hive) {
    return {"its location is relative to the folder of whoever made it", storage.locationSpan};
  }
  if (isLake(job.from) && hasFiles && (storage.location.empty() || isRelative(storage.location))) {
    storage.location = defaultLocation(table, job);
  }
  if (!storage.location.empty() && Uri(storage.location).path.empty()) {
    storage.location = job.arena.cat(storage.location, '/');
  }
  job.unmappedLocation = storage.location;
  storage.location = mappedLocation(storage.location, job);
  if (storage.acid) return {"ACID files hold transactions, not plain rows", storage.span};
  if (job.rule.stage.value_or(false) && !job.aid) return {"`stage` is set for it", {}};
  if (!job.same() && !storage.obstacle.empty()) return {storage.obstacle, storage.span};
  return {};
}

}  // namespace

Text mappedLocation(Text location, const Job& job) {
  if (job.options.locations.empty() || location.empty()) return location;
  const std::string mapped = mapLocation(location, job.options.locations);
  return mapped.empty() ? location : job.arena.keep(mapped);
}

void settleKind(Table& table, Job& job, Obstacle (*obstacle)(const Table&, Job&)) {
  const bool hadLocation = !table.storage.location.empty();
  table.external = job.as == TableKind::Foreign || (job.as == TableKind::Auto && table.external);
  if (table.external) {
    Obstacle found = locate(table, job);
    if (found.why.empty()) found = obstacle(table, job);
    if (found.why.empty()) return;
    job.report(job.as == TableKind::Foreign ? Code::CannotReadInPlace : Code::NotInPlace,
               found.span.empty() ? table.name.span() : found.span, job.target().title, found.why);
    table.external = false;
  } else if (hadLocation) {
    job.report(Code::StartsEmpty,
               table.storage.locationSpan.empty() ? table.name.span() : table.storage.locationSpan);
  }
  table.storage.location = {};
}

std::string folderSegment(const Name& name) {
  if (name.templated) return std::string(name.text);
  std::string segment;
  for (const char c : name.text) {
    const auto byte = static_cast<unsigned char>(c);
    if (isWordChar(c)) {
      segment.push_back(c);
    } else {
      append(segment, '-', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]);
    }
  }
  return segment;
}

Text transferFolder(const TableName& name, Text purpose, Job& job) {
  const Name schema = name.schema.empty() ? Name{job.source().syntax->defaultSchema} : name.schema;
  const Text runId = purpose == "export" ? Text(job.options.runId) : Text();
  const bool catalogued = !name.catalog.empty() && !sameWord(name.catalog.text, "spark_catalog");
  const Text folder =
      job.arena.cat(withoutFinalSlash(job.options.transferDir), '/', purpose, '/',
                    catalogued ? folderSegment(name.catalog) + '.' : "", folderSegment(schema), '/',
                    folderSegment(name.table), '/', runId, runId.empty() ? "" : "/");
  std::string other = job.surroundings.tableOverlapping(folder);
  if (!other.empty()) other = cat("the folder of `", other, '`');
  for (const Text written : {folder, mappedLocation(folder, job)}) {
    const Text warehouse = job.options.warehouse;
    if (foldersOverlap(written, warehouse) ||
        foldersOverlap(written, mappedLocation(warehouse, job)))
      other = "the warehouse";
  }
  if (!other.empty()) job.report(Code::FolderOverlap, name.span(), folder, other);
  return folder;
}

}  // namespace ddlport
