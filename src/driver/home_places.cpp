#include "driver/home_places.h"

#include <algorithm>

namespace ddlport {

HomePlaces::HomePlaces(Catalog& catalog, const Script& home, const DeclaredTable& table,
                       std::span<const Place> changes)
    : catalog_(catalog),
      home_(home),
      statement_(home.statements[table.id.statement].withComments()),
      name_(table.statement.name.span()),
      changes_(changes) {
  for (const Dependency& dependency : table.dependencies) {
    if (dependency.kind != Dependency::Kind::CopiedTable) continue;
    if (const TableLife* original = catalog.resolve(dependency, home))
      copies_.push_back({dependency.span, original->definition});
  }
}

Place HomePlaces::statementOf(Span span) const {
  const Script& script = catalog_.scriptAsSeenFrom(home_, span.input);
  return script.placeOf(script.statementAt(span.begin));
}

bool HomePlaces::isChange(Place statement) const {
  return std::ranges::binary_search(changes_, statement);
}

Span HomePlaces::shownAt(Span span) const {
  if (span.empty() || statement_.holds(span)) return span;
  const Place statement = statementOf(span);
  if (isChange(statement)) return span.input == home_.number ? span : name_;
  if (copies_.empty()) return name_;
  const auto copy = std::ranges::find(copies_, statement, &Copy::original);
  // If it came through a chain of LIKEs, or through the original's ALTER, the first LIKE stands in.
  return copy != copies_.end() ? copy->name : copies_.back().name;
}

void HomePlaces::bringHome(Finding& finding, Arena& arena) const {
  const Span original = finding.span;
  const Span shown = shownAt(original);
  if (shown.holds(original) || original.empty()) return;
  const bool wasChanged = isChange(statementOf(original));
  const OtherPlace place =
      catalog_.locate(original, home_, wasChanged ? "the change" : "copied from");
  finding.span = shown;
  finding.replacement = {};
  finding.otherPlace = arena.make(place);
  if (!wasChanged) return;
  // Nothing at the table's name tells which of its ALTERs is meant.
  std::string message = cat(finding.message, " (");
  appendPrintable(message, wordingOf(place));
  finding.message = arena.cat(message, ')');
}

}  // namespace ddlport
