// Names as they were written. Their text lives in the input or in an arena.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "base/arena.h"
#include "base/span.h"
#include "base/text.h"

namespace ddlport {

struct Name {
  Text text;
  Span span;
  bool quoted = false;
  bool templated = false;  ///< holds an undefined variable, so it keeps its spelling
  Text written;            ///< its spelling before the dialect folded it; empty if the same

  [[nodiscard]] bool empty() const { return text.empty(); }
  [[nodiscard]] Text asWritten() const { return written.empty() ? text : written; }
};

struct TableName {
  Name catalog;
  Name schema;
  Name table;

  /// Of the parts that were written. One that a USE gave has no place.
  [[nodiscard]] Span span() const {
    return catalog.span.orElse(schema.span).orElse(table.span).through(table.span);
  }

  /// "schema.table", or "table".
  [[nodiscard]] std::string display() const {
    return schema.empty() ? std::string(table.text) : cat(schema.text, '.', table.text);
  }
  Text display(Arena& arena) const {
    return schema.empty() ? arena.keep(table.text) : arena.cat(schema.text, '.', table.text);
  }
};

/// Whether one of the names is spelt exactly so.
inline bool holdsName(std::span<const Name> names, Text wanted) {
  return std::ranges::find(names, wanted, &Name::text) != names.end();
}

// How diagnostics word them.
inline Text wordingOf(const Name& name) { return name.text; }
inline std::string wordingOf(const TableName& name) { return name.display(); }

}  // namespace ddlport
