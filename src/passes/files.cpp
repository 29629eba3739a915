// Where a table's files are, and whether the target is laid over them.
#include <algorithm>

#include "base/uri.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

bool isRelative(Text location) {
  return !location.empty() && Uri(location).scheme.empty() && !contains("/${", location[0]);
}

/// Gives its folder to a Hive or Spark table that names none, or only a relative one. True if that
/// rests on a warehouse folder that nobody has confirmed.
bool completeLocation(Table& table, Job& job) {
  Storage& storage = table.storage;
  const bool hasFiles =
      storage.format != Format::Other || (storage.handler.empty() && storage.provider.empty());
  const bool incomplete = storage.location.empty() || isRelative(storage.location);
  if (!isLake(job.from) || !hasFiles || !incomplete) return false;

  const Text schema = table.name.schema.text;
  std::string folder = schema.empty() ? "" : job.surroundings.schemaLocation(schema);
  const bool inWarehouse = folder.empty();
  if (inWarehouse) {
    folder = withoutFinalSlash(job.options.warehouse);
    if (!schema.empty() && !sameWord(schema, "default"))
      append(folder, '/', table.name.schema.templated ? std::string(schema) : lower(schema), ".db");
  }
  const Name& name = storage.folderName.empty() ? table.name.table : storage.folderName;
  Text own = storage.location;
  if (own.empty()) own = name.templated ? name.text : job.arena.lower(name.text);
  storage.location = job.arena.cat(withoutFinalSlash(folder), '/', own);
  return inWarehouse && job.options.warehouse == kDefaultWarehouse &&
         !job.options.warehouseConfirmed;
}

/// Whether one engine takes the path for a pattern or a list, and another for a name.
bool isPattern(Text path) { return path.find_first_of("*?[\\,") != Text::npos; }

/// Spark reads a single file as well as a folder.
bool looksLikeFile(Text location) {
  const Text name = location.substr(location.rfind('/') + 1);
  return contains(name, '.') &&
         isOneOf(name.substr(name.rfind('.') + 1),
                 "orc parquet parq pq avro csv tsv txt dat json jsonl ndjson log gz bz2 snappy");
}

Obstacle codecObstacle(const Storage& storage, Job& job) {
  if (!lacksCodec(storage, job)) return {};
  return {job.arena.cat("it lacks the codec `", storage.codec.value, '`'), storage.codec.span};
}

/// What keeps any other engine from these files.
Obstacle foreignObstacle(const Table& table, Job& job) {
  const Storage& storage = table.storage;
  if (!storage.obstacle.empty()) return {storage.obstacle, storage.span};
  if (isPattern(Uri(storage.location).path))
    return {"its location holds a wildcard or a comma", storage.locationSpan};
  const auto hasDefault = [](const Column& column) { return column.defaultValue != nullptr; };
  if (storage.columnsAdded > 0 && job.from == Dialect::Spark &&
      std::ranges::any_of(table.columns, hasDefault))
    return {"Spark fills an added column with its DEFAULT where a file lacks it", {}};
  return {};
}

/// Lays the table over its files, unless something is in the way.
Obstacle layOverFiles(Table& table, Job& job, Obstacle (*targetsObstacle)(const Table&, Job&)) {
  Storage& storage = table.storage;
  if (isRelative(storage.location) && job.from == Dialect::Hive)
    return {"its location is relative to the folder of whoever made it", storage.locationSpan};
  const bool guessed = completeLocation(table, job);
  if (!storage.location.empty() && Uri(storage.location).path.empty())
    storage.location = job.arena.cat(storage.location, '/');
  job.unmappedLocation = storage.location;
  storage.location = mappedLocation(storage.location, job);
  if (storage.acid) return {"ACID files hold transactions, not plain rows", storage.span};
  if (job.rule.stage.value_or(false) && !job.aid) return {"`stage` is set for it", {}};

  // A kit writes its own files in a way that the target reads.
  if (job.aid && job.namesAreFree) return targetsObstacle(table, job);
  Obstacle found = job.same() ? Obstacle{} : foreignObstacle(table, job);
  if (found.why.empty()) found = codecObstacle(storage, job);
  if (found.why.empty()) found = targetsObstacle(table, job);
  if (found.why.empty()) found = findMisreading(table, job);
  if (!found.why.empty()) return found;

  if (guessed) job.report(Code::FolderGuessed, table.name.span(), kDefaultWarehouse);
  if (!job.same() && !storage.provider.empty() && looksLikeFile(storage.location)) {
    job.report(Code::RowsMayDiffer, storage.locationSpan,
               "the location may be a single file, and the target needs a folder");
  }
  reportDifferences(table, job);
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
    const Obstacle found = layOverFiles(table, job, obstacle);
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
