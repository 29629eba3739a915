#include "catalog/current_database.h"

#include <algorithm>

namespace ddlport {

TableName CurrentDatabase::at(const Statement& statement) const {
  const auto found = changes_.find(statement.dialect);
  if (found == changes_.end()) return {};
  const auto& changes = found->second;
  const auto later = std::ranges::upper_bound(changes, statement.span.begin, {},
                                              [](const auto& change) { return change.first; });
  return later == changes.begin() ? TableName{} : std::prev(later)->second;
}

void CurrentDatabase::use(const Statement& statement, const Use& use) {
  const TableName before = at(statement);
  if (!use.local) {
    afterTransaction_.reset();
  } else if (!afterTransaction_) {
    afterTransaction_ = before;
  }
  TableName name = use.name;
  if (name.catalog.empty()) name.catalog = before.catalog;
  changes_[statement.dialect].emplace_back(statement.span.end, name);
}

void CurrentDatabase::endTransaction(const Statement& statement) {
  if (afterTransaction_) use(statement, {*afterTransaction_});
}

}  // namespace ddlport
