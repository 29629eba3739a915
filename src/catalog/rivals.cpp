#include "catalog/rivals.h"

#include "catalog/loader.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

class Comparer {
 public:
  Comparer(const Script& script, Catalog& catalog)
      : catalog_(catalog),
        surroundings_(script, catalog),
        loader_(catalog, script, parser_, arena_) {}

  /// Whether the table that is displaced was by then what its successor's statements make.
  bool isRepeated(const Life& displaced, const Life& successor) {
    const std::string earlier = meaningOf(displaced.definition, displaced.changes);
    return !earlier.empty() && (earlier == meaningOf(successor.definition, {}) ||
                                earlier == meaningOf(successor.definition, successor.folded()));
  }

  /// Whether an IF NOT EXISTS says what the table was at first, or has become.
  bool isRestated(const Life& table, Place restatement) {
    const std::string later = meaningOf(restatement, {});
    return !later.empty() &&
           (later == meaningOf(table.definition, {}) ||
            later == meaningOf(table.definition, table.changesBefore(restatement)));
  }

 private:
  /// The table's JSON model, in which spelling and layout leave no trace. Empty after an error.
  std::string meaningOf(Place definition, std::span<const Place> changes) {
    arena_.clear();
    std::optional<Table> table = loader_.lookUp(definition, changes);
    if (!table) return {};
    const Options& options = catalog_.settings.options;
    const TableRule noRule;
    Reporter ignored(arena_);
    Job job{catalog_.settings, noRule,         surroundings_, arena_,         ignored,
            table->dialect,    table->dialect, options.as,    options.mapping};
    readTable(*table, job);
    std::string model;
    dialectInfo(Dialect::Json).printer->table(model, *table);
    return model;
  }

  Catalog& catalog_;
  ScriptSurroundings surroundings_;
  Parser parser_;
  Arena arena_;
  Loader loader_;
};

}  // namespace

std::optional<Rival> rivalOf(const Script& script, Script::Index definition, Catalog& catalog) {
  const Place place{script.number, definition};
  const Life* table = catalog.timeline(script).tableOf(place);
  if (table == nullptr) return std::nullopt;
  if (table->definition != place)
    return Rival{table->definition, !Comparer(script, catalog).isRestated(*table, place)};
  if (table->rival == nullptr) return std::nullopt;
  return Rival{table->rival->definition,
               !Comparer(script, catalog).isRepeated(*table->rival, *table)};
}

std::optional<Place> lastDifferentRival(const Life& table, const Script& asker, Catalog& catalog) {
  for (const Life* later = &table; later->rival != nullptr; later = later->rival) {
    if (!Comparer(asker, catalog).isRepeated(*later->rival, *later))
      return later->rival->definition;
  }
  return std::nullopt;
}

}  // namespace ddlport
