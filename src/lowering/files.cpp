// Where a table's files are, and whether the target is laid over them.
#include <algorithm>

#include "base/uri.h"
#include "lowering/passes.h"

namespace ddlport {
namespace {

bool isRelative(Text location) {
  return !location.empty() && Uri(location).scheme.empty() && !contains("/${", location[0]);
}

/// Gives its folder to a table that names none, or only a relative one. True if that
/// rests on a warehouse folder that nobody has confirmed.
bool completeLocation(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const bool hasFiles =
      table.files.format != Format::Other || (storage.handler.empty() && storage.provider.empty());
  const bool incomplete = storage.location.empty() || isRelative(storage.location);
  if (!job.source().semantics.hasWarehouseFolder || !hasFiles || !incomplete) return false;

  const Text schema = table.name.schema.text;
  std::string folder = schema.empty() ? "" : job.catalog.schemaLocation(schema);
  const bool inWarehouse = folder.empty();
  if (inWarehouse) {
    folder = withoutFinalSlash(job.options.warehouse);
    if (!schema.empty() && !sameWord(schema, "default"))
      append(folder, '/', table.name.schema.templated ? std::string(schema) : lower(schema), ".db");
  }
  const Name& name =
      table.files.history.folderName.empty() ? table.name.table : table.files.history.folderName;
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

Obstacle codecObstacle(const TablePlan& table, Lowering& job) {
  if (!lacksCodec(table.files, job)) return {};
  return {job.arena.cat("it lacks the codec `", table.files.codec.value, '`'),
          table.files.codec.span};
}

/// What keeps any other engine from these files.
Obstacle foreignObstacle(const TablePlan& table, Lowering& job) {
  const StorageClauses& storage = table.storage;
  if (!table.files.obstacle.empty()) return {table.files.obstacle, storage.span};
  if (isPattern(Uri(storage.location).path))
    return {"its location holds a wildcard or a comma", storage.locationSpan};
  const auto hasDefault = [](const Column& column) { return column.defaultValue != nullptr; };
  const bool fillsOlderFiles =
      table.files.history.columnsAdded > 0 && job.source().semantics.readsDefaultForMissingColumn;
  if (fillsOlderFiles && std::ranges::any_of(table.columns, hasDefault))
    return {"Spark fills an added column with its DEFAULT where a file lacks it", {}};
  return {};
}

/// Lays the table over its files, unless something is in the way.
Obstacle layOverFiles(TablePlan& table, Lowering& job,
                      Obstacle (&targetsObstacle)(const TablePlan&, Lowering&)) {
  StorageClauses& storage = table.storage;
  if (isRelative(storage.location) && job.source().semantics.locationsAreRelativeToUser)
    return {"its location is relative to the folder of whoever made it", storage.locationSpan};
  const bool guessed = completeLocation(table, job);
  if (!storage.location.empty() && Uri(storage.location).path.empty())
    storage.location = job.arena.cat(storage.location, '/');
  job.access.unmappedLocation = storage.location;
  storage.location = mappedLocation(storage.location, job);
  if (table.files.acid) return {"ACID files hold transactions, not plain rows", storage.span};
  if (job.rule.stage.value_or(false) && !job.isTransferTable) return {"`stage` is set for it", {}};

  // A kit writes its own files in a way that the target reads.
  if (job.isTransferTable && job.writesNewFiles) return targetsObstacle(table, job);
  Obstacle found = job.staysInDialect() ? Obstacle{} : foreignObstacle(table, job);
  if (!found.exists()) found = codecObstacle(table, job);
  if (!found.exists()) found = targetsObstacle(table, job);
  if (!found.exists()) found = findMisreading(table, job);
  if (found.exists()) return found;

  job.access.folderIsGuessed = guessed;
  if (guessed) job.report(diag::FolderGuessed, table.name.span(), kDefaultWarehouse);
  const bool mayBeFile = !storage.provider.empty() && looksLikeFile(storage.location);
  if (mayBeFile && !job.staysInDialect()) {
    job.noteDifference(storage.locationSpan,
                       "the location may be a single file, and the target needs a folder");
  }
  noteDifferences(table, job);
  return {};
}

}  // namespace

Text mappedLocation(Text location, const TableContext& context) {
  if (context.options.locations.empty() || location.empty()) return location;
  const std::string mapped = mapLocation(location, context.options.locations);
  return mapped.empty() ? location : context.arena.keep(mapped);
}

void settleKind(TablePlan& table, Lowering& job,
                Obstacle (&findObstacle)(const TablePlan&, Lowering&)) {
  const bool hadLocation = !table.storage.location.empty();
  table.external = job.as == TableKind::Foreign || (job.as == TableKind::Auto && table.external);
  if (table.external) {
    const Obstacle found = layOverFiles(table, job, findObstacle);
    if (!found.exists()) return;
    job.access.obstacle = found;
    job.report(job.as == TableKind::Foreign ? diag::CannotReadInPlace : diag::NotInPlace,
               found.span.orElse(table.name.span()), job.target(), found.why);
    table.external = false;
  } else if (hadLocation) {
    job.report(diag::StartsEmpty, table.storage.locationSpan.orElse(table.name.span()));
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

Text transferFolder(const TableName& name, Text purpose, const Lowering& job) {
  const Name schema = name.schema.empty() ? Name{job.source().syntax.defaultSchema} : name.schema;
  std::string path = cat(withoutFinalSlash(job.options.transferDir), '/', purpose, '/');
  if (job.source().isInOtherCatalog(name)) append(path, folderSegment(name.catalog), '.');
  append(path, folderSegment(schema), '/', folderSegment(name.table), '/');
  if (purpose == "export" && !job.options.runId.empty()) append(path, job.options.runId, '/');
  const Text folder = job.arena.keep(path);

  std::string other = job.catalog.tableOverlapping(folder);
  if (!other.empty()) other = cat("the folder of `", other, '`');
  for (const Text written : {folder, mappedLocation(folder, job)}) {
    const Text warehouse = job.options.warehouse;
    if (foldersOverlap(written, warehouse) ||
        foldersOverlap(written, mappedLocation(warehouse, job)))
      other = "the warehouse";
  }
  if (!other.empty()) job.report(diag::FolderOverlap, name.span(), folder, other);
  return folder;
}

}  // namespace ddlport
