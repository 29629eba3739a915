#include "catalog/catalog.h"

#include "base/uri.h"
#include "catalog/loader.h"
#include "passes/passes.h"

namespace ddlport {

std::shared_ptr<const Script> Catalog::script(size_t input) {
  constexpr size_t kBytesKept = size_t{8} << 20U;
  const std::lock_guard lock(mutex_);
  if (auto current = shared_.first == input ? shared_.second.lock() : nullptr) return current;
  if (const auto kept = recent_.find(input); kept != recent_.end()) return kept->second;
  if (recentBytes_ > kBytesKept) {
    recent_.clear();
    recentBytes_ = 0;
  }
  auto loaded =
      std::make_shared<const Script>(inputs[input].name, Bytes(inputs[input]), settings.options, 1);
  recentBytes_ += loaded->source.text().size() + (size_t{16} << 10U);
  return recent_[input] = std::move(loaded);
}

void Catalog::share(size_t input, const std::shared_ptr<const Script>& script) {
  const std::lock_guard lock(mutex_);
  shared_ = {input, script};
}

void Catalog::index() {
  for (size_t i = 0; i < inputs.size() && inputs.size() > 1; ++i) {
    const auto loaded = script(i);
    for (const auto& [key, events] : loaded->histories()) {
      if (events.empty() || events.back().definition == Script::kNone) continue;
      Place& place = tables_[key];
      place = {static_cast<std::uint32_t>(i), events.back().definition, place.count + 1};
    }
    Declarations own = loaded->declarations;
    declarations_.serverRoots.merge(own.serverRoots);
    declarations_.schemaLocations.merge(own.schemaLocations);
    for (auto& [name, schemas] : own.types) declarations_.types[name].merge(schemas);
  }
}

Catalog::Place Catalog::find(std::uint64_t key) {
  std::call_once(indexed_, [this] { index(); });
  const auto found = tables_.find(key);
  return found == tables_.end() ? Place{} : found->second;
}

const Declarations& Catalog::declarations() {
  std::call_once(indexed_, [this] { index(); });
  return declarations_;
}

void Catalog::findFolders() {
  const Options& options = settings.options;
  const auto consider = [&](Text location, const std::string& owner) {
    const std::string mappedRoot = mapLocation(options.transferDir, options.locations);
    for (const std::string& folder :
         {std::string(location), mapLocation(location, options.locations)}) {
      const bool near = foldersOverlap(folder, options.transferDir) ||
                        (!mappedRoot.empty() && foldersOverlap(folder, mappedRoot));
      if (!folder.empty() && near) folders_.emplace_back(folder, owner);
    }
  };
  Parser parser;
  Arena arena;
  const TableRule noRule;
  for (size_t input = 0; input < inputs.size(); ++input) {
    const auto loaded = script(input);
    for (const auto& [schema, location] : loaded->declarations.schemaLocations)
      consider(location, schema);
    ScriptSurroundings surroundings(*loaded, *this);
    for (Script::Index i = 0; i < loaded->statements.size(); ++i) {
      const Statement& statement = loaded->statements[i];
      // Any location holds a slash or a variable.
      const Text sql = loaded->source.text(statement.span);
      const bool located =
          contains(sql, '/') || contains(sql, '{') || loaded->nextFolded(i) != Script::kNone;
      if (statement.kind != StatementKind::Table || !located) continue;
      arena.clear();
      Reporter ignored(arena);
      std::optional<Table> table = Loader(*this, parser, arena).load(loaded, i, ignored);
      if (!table) continue;
      Job job{settings,       noRule,         surroundings, arena,          ignored,
              table->dialect, table->dialect, options.as,   options.mapping};
      job.source().reading[0](*table, job);
      consider(table->storage.location, table->name.display());
    }
  }
}

std::string Catalog::tableOverlapping(Text folder) {
  std::call_once(foldersFound_, [this] { findFolders(); });
  const std::string mapped = mapLocation(folder, settings.options.locations);
  for (const auto& [location, owner] : folders_) {
    if (foldersOverlap(location, folder) || (!mapped.empty() && foldersOverlap(location, mapped)))
      return owner;
  }
  return {};
}

std::optional<std::string> ScriptSurroundings::lookUp(
    decltype(Declarations::serverRoots) Declarations::* map, Text name) {
  const std::string key = lower(name);
  const auto& known = (script_.declarations.*map).contains(key) ? script_.declarations.*map
                                                                : catalog_.declarations().*map;
  const auto found = known.find(key);
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

bool ScriptSurroundings::declaresType(Text name) {
  const bool quoted = name.size() > 1 && name.starts_with('"') && name.ends_with('"');
  const std::string key = lower(quoted ? name.substr(1, name.size() - 2) : name);
  return script_.declarations.types.contains(key) || catalog_.declarations().types.contains(key);
}

}  // namespace ddlport
