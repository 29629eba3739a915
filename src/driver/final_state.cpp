#include "driver/final_state.h"

#include "catalog/rivals.h"

namespace ddlport {

bool checkFinalState(const Table& table, Script::Index definition,
                     std::span<const Loader::LostChange> lost, const Script& script,
                     Catalog& catalog, Reporter& report) {
  const Place place{script.number, definition};
  const Span span = table.name.span();
  const Life* life = catalog.timeline(script).tableOf(place);
  const bool doesNothing = life != nullptr && life->definition != place;
  const Life::Ending ending = life != nullptr ? life->ending : Life::Ending::None;

  if (!table.temporary && !doesNothing && ending == Life::Ending::None) {
    const auto rival = life != nullptr ? lastDifferentRival(*life, script, catalog) : std::nullopt;
    if (rival)
      report(Code::RivalDefinitions, span, table.name.display(), catalog.describe(*rival, script));
    for (const auto& [where, why] : lost)
      report(Code::ChangeLost, span, table.name.display(), catalog.describe(where, script), why);
    return true;
  }

  report.findings.clear();
  if (table.temporary) {
    report(Code::NothingToMove, span, "it is temporary");
  } else if (doesNothing) {
    const std::optional<Rival> first = rivalOf(script, definition, catalog);
    if (first && first->differs) {
      report(Code::DefinedTwice, span, table.name.display(),
             cat(catalog.describe(first->definition, script), ", which counts"));
    }
  } else if (ending == Life::Ending::Dropped) {
    report(Code::NothingToMove, span,
           cat("it is dropped or replaced ", catalog.describe(life->end, script)));
  }
  return false;
}

}  // namespace ddlport
