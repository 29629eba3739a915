#include "model/table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace ddlport {

Span TableName::span() const {
  const Name& first = !catalog.span.empty() ? catalog : schema;
  return {first.span.empty() ? table.span.begin : first.span.begin, table.span.end};
}

std::string TableName::display() const {
  return schema.empty() ? std::string(table.text) : cat(schema.text, '.', table.text);
}

const Property* Properties::find(Text key) const {
  const auto found =
      std::find_if(rbegin(), rend(), [&](const Property& p) { return sameWord(p.key, key); });
  return found == rend() ? nullptr : &*found;
}

Text Properties::get(Text key, Text otherwise) const {
  const Property* found = find(key);
  return found != nullptr ? found->value : otherwise;
}

bool Properties::isOn(Text key) const { return isOneOf(get(key), "true on yes 1"); }

void Properties::set(Text key, Text value, Span span) {
  const auto found =
      std::ranges::find_if(*this, [&](const Property& p) { return sameWord(p.key, key); });
  (found == end() ? emplace_back() : *found) = {key, value, span};
}

std::optional<Property> Properties::take(Text key) {
  const Property* found = find(key);
  if (found == nullptr) return std::nullopt;
  const Property taken = *found;
  std::erase_if(*this, [&](const Property& p) { return sameWord(p.key, key); });
  return taken;
}

void Properties::dropRepeats() {
  if (size() < 2) return;
  ColumnIndex index(size());
  size_t kept = 0;
  for (const Property& property : *this) {
    const size_t place = index.add(property.key, kept, true);
    (*this)[place] = property;
    if (place == kept) ++kept;
  }
  resize(kept);
}

Text formatName(Format format) {
  constexpr std::array<Text, 15> kNames{"unstated",     "text",  "csv",     "json", "lines",
                                        "regex",        "orc",   "parquet", "avro", "rcfile",
                                        "sequencefile", "delta", "iceberg", "hudi", "other"};
  return kNames[static_cast<size_t>(format)];
}

Text constraintTitle(Constraint::Kind kind) {
  constexpr std::array<Text, 5> kTitles{"PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK",
                                        "PARTIAL CLUSTER KEY"};
  return kTitles[static_cast<size_t>(kind)];
}

bool Like::includes(Text part) const {
  const auto last = [&](Text verb) {
    return std::max(options.rfind(cat(verb, part)) + 1, options.rfind(cat(verb, "ALL")) + 1);
  };
  return last("INCLUDING ") > last("EXCLUDING ");
}

const Column* Table::column(Text wanted) const {
  const Column* loose = nullptr;
  for (const Column& each : columns) {
    if (!sameWord(each.name.text, wanted)) continue;
    if (each.name.text == wanted) return &each;
    if (loose == nullptr) loose = &each;
  }
  return loose;
}

Column* Table::column(Text wanted) {
  const Column* found = std::as_const(*this).column(wanted);
  return found == nullptr ? nullptr : &columns[found - columns.data()];
}

const Constraint* Table::primaryKey() const {
  const auto found =
      std::ranges::find(constraints, Constraint::Kind::PrimaryKey, &Constraint::kind);
  return found == constraints.end() ? nullptr : &*found;
}

ColumnIndex::ColumnIndex(size_t capacity)
    : slots_(std::bit_ceil((capacity * 2) + 1), {{}, Text::npos}) {}

ColumnIndex::ColumnIndex(const std::vector<Column>& columns) : ColumnIndex(columns.size()) {
  for (size_t i = 0; i < columns.size(); ++i) add(columns[i].name.text, i, true);
}

size_t ColumnIndex::add(Text name, size_t position, bool exactCase) {
  const size_t mask = slots_.size() - 1;
  for (size_t slot = hashWord(name) & mask;; slot = (slot + 1) & mask) {
    auto& [held, place] = slots_[slot];
    if (place == Text::npos) slots_[slot] = {name, position};
    if (exactCase ? held == name : sameWord(held, name)) return place;
  }
}

size_t ColumnIndex::find(Text name) const {
  const size_t mask = slots_.size() - 1;
  size_t loose = Text::npos;
  for (size_t slot = hashWord(name) & mask; slots_[slot].second != Text::npos;
       slot = (slot + 1) & mask) {
    const auto& [held, place] = slots_[slot];
    if (held == name) return place;
    if (loose == Text::npos && sameWord(held, name)) loose = place;
  }
  return loose;
}

}  // namespace ddlport
