// Finds the position of a name in a list, such as a table's columns, in constant time.
#pragma once

#include <vector>

#include "ast/table.h"
#include "base/word_map.h"

namespace ddlport {

/// It holds views of the names.
class NameIndex {
 public:
  explicit NameIndex(size_t capacity) { first_.reserve(capacity); }
  explicit NameIndex(const std::vector<Column>& columns);

  /// Adds the name, unless it is there already; returns the position that it has. With
  /// `exactCase`, a name that differs from an earlier one in case is a new one.
  size_t add(Text name, size_t position, bool exactCase = false);
  /// Prefers an exact match; npos if there is none of any case.
  [[nodiscard]] size_t find(Text name) const;

 private:
  /// The first spelling of each name.
  ankerl::unordered_dense::map<Text, size_t, WordHash, SameWord> first_;
  /// Later ones, which differ from the first in case. Most lists have none.
  std::optional<ankerl::unordered_dense::map<Text, size_t>> others_;
};

/// Looks up the columns of a table that does not change meanwhile. It searches for the first few,
/// and builds an index only if more are asked for.
class ColumnFinder {
 public:
  explicit ColumnFinder(const std::vector<Column>& columns) : columns_(columns) {}

  /// As `NameIndex::find`.
  size_t find(Text name);
  /// To be called after the columns have changed.
  void forget() {
    index_.reset();
    searches_ = 0;
  }

 private:
  const std::vector<Column>& columns_;
  std::optional<NameIndex> index_;
  size_t searches_ = 0;
};

}  // namespace ddlport
