// The definitions that were looked up last, so that a table in much use is read only once.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "model/definition.h"

namespace ddlport {

/// It owns its text, or shares it with the catalog.
using SharedDefinition = std::shared_ptr<const TableDefinition>;

/// For any thread. It holds a bounded number of columns; the rest can be read again.
class DefinitionCache {
 public:
  /// A table, and how many of its changes have run.
  using State = std::pair<TableId, size_t>;

  /// Null if it is not here.
  SharedDefinition find(const State& state) {
    const std::lock_guard lock(mutex_);
    const auto found = definitions_.find(state);
    return found == definitions_.end() ? nullptr : found->second;
  }

  void keep(const State& state, const SharedDefinition& definition) {
    // About 8 MB. A table's other parts weigh as much as a few columns.
    constexpr size_t kMostColumns = 30'000;
    constexpr size_t kWeightOfTable = 10;
    const std::lock_guard lock(mutex_);
    if (columns_ > kMostColumns) {
      definitions_.clear();
      columns_ = 0;
    }
    if (definitions_.try_emplace(state, definition).second)
      columns_ += definition->columns.size() + kWeightOfTable;
  }

 private:
  std::mutex mutex_;
  std::map<State, SharedDefinition> definitions_;
  size_t columns_ = 0;
};

}  // namespace ddlport
