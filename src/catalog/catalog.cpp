#include "catalog/catalog.h"

#include "base/parallel.h"
#include "base/uri.h"
#include "catalog/loader.h"
#include "passes/passes.h"

namespace ddlport {

Catalog::Catalog(std::span<const Input> converted, const Settings& settings)
    : settings(settings),
      converted_(converted),
      timeline_(static_cast<std::uint32_t>(settings.options.catalog.size())) {
  for (const std::string& path : settings.options.catalog) lookedUp_.push_back({path});
}

const Input& Catalog::input(size_t number) const {
  return number < lookedUp_.size() ? lookedUp_[number] : converted_[number - lookedUp_.size()];
}

std::shared_ptr<const Script> Catalog::read(size_t number, Bytes bytes, unsigned threads) const {
  const std::string& name = input(number).name;
  const FileSettings file = fileSettings(settings.options, name);
  if (file.skip) bytes = Bytes({name, ""});
  return std::make_shared<const Script>(static_cast<std::uint32_t>(number), name, std::move(bytes),
                                        file, settings.options, threads);
}

void Catalog::share(const std::shared_ptr<const Script>& script) {
  const std::lock_guard lock(mutex_);
  shared_ = script;
}

std::shared_ptr<const Script> Catalog::borrow(size_t number) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto kept = kept_.find(number); kept != kept_.end()) return kept->second;
    if (auto current = shared_.lock(); current && current->number == number) return current;
  }
  return read(number, Bytes(input(number)), 1);
}

const Script& Catalog::script(size_t number) {
  const std::shared_ptr<const Script> found = borrow(number);
  const std::lock_guard lock(mutex_);
  return *kept_.try_emplace(number, found).first->second;
}

void Catalog::replay() {
  if (inputCount() == 1) return;
  constexpr size_t kInputsInPart = 16;
  struct Part {
    std::vector<Mention> mentions;
    std::vector<Declarations> declarations;
  };
  const auto readPart = [&](size_t number, Part& part) {
    part = {};
    const size_t first = number * kInputsInPart;
    for (size_t i = first; i < std::min(inputCount(), first + kInputsInPart); ++i) {
      const std::shared_ptr<const Script> script = borrow(i);
      std::ranges::copy(script->mentions(), std::back_inserter(part.mentions));
      part.declarations.push_back(script->declarations);
    }
  };
  const auto replayPart = [&](size_t /*number*/, Part& part) {
    for (const Mention& mention : part.mentions) timeline_.replay(mention);
    for (Declarations& own : part.declarations) {
      declarations_.serverRoots.merge(own.serverRoots);
      declarations_.schemaLocations.merge(own.schemaLocations);
      for (auto& [name, schemas] : own.types) declarations_.types[name].merge(schemas);
    }
  };
  forEachInOrder<Part>((inputCount() + kInputsInPart - 1) / kInputsInPart, settings.options.threads,
                       readPart, replayPart);
}

const Timeline& Catalog::timeline(const Script& asker) {
  if (inputCount() == 1) return asker.timeline();
  std::call_once(replayed_, [this] { replay(); });
  return timeline_;
}

const Life* Catalog::localTable(const Script& script, Script::Index statement) {
  const Place place{script.number, statement};
  const Life* table = script.timeline().tableOf(place);
  // If an earlier input made that table, the changes are to that one.
  const bool dependsOnOthers = table != nullptr && table->ifMissing && !table->changes.empty();
  return dependsOnOthers ? timeline(script).tableOf(place) : table;
}

std::span<const Place> Catalog::foldedChanges(const Script& script, Script::Index definition) {
  if (!script.changesTables()) return {};
  const Life* table = localTable(script, definition);
  if (table == nullptr || table->definition != Place{script.number, definition}) return {};
  return table->folded();
}

bool Catalog::isFolded(const Script& script, Script::Index change) {
  const Life* table = localTable(script, change);
  return table != nullptr &&
         std::ranges::binary_search(table->folded(), Place{script.number, change});
}

std::string Catalog::describe(Place place, const Script& asker) {
  const bool isOwn = place.input == asker.number;
  const Script& owner = isOwn ? asker : script(place.input);
  const Span span = owner.statements[place.statement].span;
  const std::string line = cat("on line ", Source::Cursor(owner.source).at(span.begin).line);
  return isOwn ? line : cat("in ", owner.source.name(), ' ', line);
}

const Declarations& Catalog::declarations() {
  std::call_once(replayed_, [this] { replay(); });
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
  for (size_t number = 0; number < inputCount(); ++number) {
    const std::shared_ptr<const Script> script = borrow(number);
    for (const auto& [schema, location] : script->declarations.schemaLocations)
      consider(location, schema);
    ScriptSurroundings surroundings(*script, *this);
    const TableRule noRule;
    const auto considerTable = [&](Script::Index definition, std::span<const Place> changes) {
      arena.clear();
      Reporter ignored(arena);
      std::optional<Table> table =
          Loader(*this, *script, parser, arena).load(definition, changes, ignored).table;
      if (!table) return;
      Job job{settings,       noRule,         surroundings, arena,          ignored,
              table->dialect, table->dialect, options.as,   options.mapping};
      job.source().reading[0](*table, job);
      consider(table->storage.location, table->name.display());
    };
    for (const Statement& statement : script->statements) {
      if (statement.kind != StatementKind::Table) continue;
      const Place place = script->placeOf(statement);
      const bool mayBeChanged = script->changesTables() || inputCount() > 1;
      const Life* table = mayBeChanged ? timeline(*script).madeBy(place) : nullptr;
      const bool isChanged = table != nullptr && !table->changes.empty();
      // Any location holds a slash or a variable.
      const Text sql = script->source.text(statement.span);
      if (isChanged) {
        considerTable(place.statement, table->changes);
      } else if (contains(sql, '/') || contains(sql, '{')) {
        considerTable(place.statement, {});
      }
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
