#include "ast/name_index.h"

namespace ddlport {

NameIndex::NameIndex(const std::vector<Column>& columns) : NameIndex(columns.size()) {
  for (size_t i = 0; i < columns.size(); ++i) add(columns[i].name.text, i, true);
}

size_t NameIndex::add(Text name, size_t position, bool exactCase) {
  const auto& [spelling, firstPosition] = *first_.try_emplace(name, position).first;
  if (!exactCase || spelling == name) return firstPosition;
  if (!others_) others_.emplace();
  return others_->try_emplace(name, position).first->second;
}

size_t NameIndex::find(Text name) const {
  if (others_) {
    if (const auto exact = others_->find(name); exact != others_->end()) return exact->second;
  }
  const auto found = first_.find(name);
  return found == first_.end() ? Text::npos : found->second;
}

size_t ColumnFinder::find(Text name) {
  constexpr size_t kSearchesBeforeIndex = 6;
  if (++searches_ <= kSearchesBeforeIndex) return searchColumns(columns_, name);
  if (!index_) index_.emplace(columns_);
  return index_->find(name);
}

}  // namespace ddlport
