#include "catalog/timeline.h"

#include <algorithm>

namespace ddlport {
namespace {

using Act = Mention::Act;

NameKey temporaryKey(NameKey name, Place place) { return name + place.input + 1; }

}  // namespace

std::span<const Place> Life::changesBefore(Place place) const {
  return {changes.begin(), std::ranges::lower_bound(changes, place)};
}

void Timeline::replay(const Mention& mention) {
  switch (mention.act) {
    case Act::Create:
    case Act::CreateIfMissing:
    case Act::Replace:
      create(mention);
      break;
    case Act::Change:
    case Act::Rename:
      change(mention);
      break;
    case Act::Drop:
      drop(mention);
      break;
  }
}

void Timeline::create(const Mention& mention) {
  hasTemporaryTables_ = hasTemporaryTables_ || mention.temporary;
  const NameKey key = mention.temporary ? temporaryKey(mention.name, mention.place) : mention.name;
  Life* old = holder(key, mention.place);
  const bool ifMissing = mention.act == Act::CreateIfMissing;
  const auto isConverted = [&](Place place) { return place.input >= firstConverted_; };
  const bool overridesCatalog =
      old != nullptr && isConverted(mention.place) && !isConverted(old->definition);
  if (old != nullptr && ifMissing && !overridesCatalog) {
    old->restated = std::min(old->restated, mention.place);
    statements_.push_back({mention.place, old});
    return;
  }
  Life& table = lives_.emplace_back(Life{.definition = mention.place, .ifMissing = ifMissing});
  if (old != nullptr) displace(*old, table, mention);
  names_[key].push_back({mention.place, &table});
  statements_.push_back({mention.place, &table});
}

void Timeline::displace(Life& old, Life& successor, const Mention& mention) const {
  const bool isMeant = mention.act == Act::Replace || old.definition.input < firstConverted_;
  old.end = mention.place;
  old.ending = isMeant ? Life::Ending::Dropped : Life::Ending::Redefined;
  if (!isMeant && successor.rival == nullptr) successor.rival = &old;
}

void Timeline::change(const Mention& mention) {
  Life* table = holder(visibleKey(mention.name, mention.place), mention.place);
  if (table == nullptr) {
    // The names are in use here, though by a table from elsewhere.
    names_[mention.name].push_back({mention.place, nullptr});
    if (mention.act == Act::Rename && holder(mention.newName, mention.place) == nullptr)
      names_[mention.newName].push_back({mention.place, nullptr});
    return;
  }
  bool folds =
      table->foldedCount == table->changes.size() && table->definition.input == mention.place.input;
  if (mention.act == Act::Rename) {
    // The table cannot have its new name from the start if that meant another table in between.
    const auto uses = eventsOf(mention.newName);
    const bool newNameWasInUse = !uses.empty() && uses.back().at > table->definition;
    const bool oldNameIsNeeded = table->restated != kEndOfRun;
    folds = folds && !newNameWasInUse && !oldNameIsNeeded;
    rename(mention, *table);
  }
  table->changes.push_back(mention.place);
  if (folds) ++table->foldedCount;
  if (mention.act == Act::Rename || mention.mayRenameColumns)
    table->renames.push_back(mention.place);
  statements_.push_back({mention.place, table});
}

void Timeline::rename(const Mention& mention, Life& table) {
  const NameKey oldKey = visibleKey(mention.name, mention.place);
  const bool isTemporary = oldKey != mention.name;
  const NameKey newKey =
      isTemporary ? temporaryKey(mention.newName, mention.place) : mention.newName;
  Life* old = holder(newKey, mention.place);
  if (old != nullptr && old != &table) displace(*old, table, mention);
  names_[oldKey].push_back({mention.place, nullptr});
  names_[newKey].push_back({mention.place, &table});
}

void Timeline::drop(const Mention& mention) {
  const NameKey key = visibleKey(mention.name, mention.place);
  if (Life* table = holder(key, mention.place)) {
    table->end = mention.place;
    table->ending = Life::Ending::Dropped;
  }
  names_[key].push_back({mention.place, nullptr});
}

NameKey Timeline::visibleKey(NameKey name, Place place) const {
  if (!hasTemporaryTables_) return name;
  const NameKey temporary = temporaryKey(name, place);
  return holder(temporary, place) != nullptr ? temporary : name;
}

std::span<const Timeline::Event> Timeline::eventsOf(NameKey key) const {
  const auto found = names_.find(key);
  if (found == names_.end()) return {};
  return found->second;
}

std::span<const Timeline::Event> Timeline::eventsBefore(NameKey key, Place place) const {
  const auto events = eventsOf(key);
  return {events.begin(), std::ranges::lower_bound(events, place, {}, &Event::at)};
}

Life* Timeline::holder(NameKey key, Place place) const {
  const auto events = eventsBefore(key, place);
  return events.empty() ? nullptr : events.back().table;
}

const Life* Timeline::tableOf(Place statement) const {
  const auto found = std::ranges::lower_bound(statements_, statement, {}, &Event::at);
  return found != statements_.end() && found->at == statement ? found->table : nullptr;
}

const Life* Timeline::madeBy(Place statement) const {
  const Life* table = tableOf(statement);
  return table != nullptr && table->definition == statement ? table : nullptr;
}

const Life* Timeline::before(NameKey name, Place place) const {
  return holder(visibleKey(name, place), place);
}

const Life* Timeline::after(NameKey name, Place place) const {
  for (const NameKey key : {name, temporaryKey(name, place)}) {
    for (const Event& event : eventsOf(key).subspan(eventsBefore(key, place.next()).size())) {
      if (event.table != nullptr) return event.table;
    }
  }
  return nullptr;
}

const Life* Timeline::meant(NameKey name, Place place) const {
  const auto earlier = eventsBefore(visibleKey(name, place), place);
  const auto last = std::find_if(earlier.rbegin(), earlier.rend(),
                                 [](const Event& event) { return event.table != nullptr; });
  return last != earlier.rend() ? last->table : holder(name, kEndOfRun);
}

}  // namespace ddlport
