// An output runs from top to bottom, so a table is printed behind what it needs. That may come
// later in the input: a foreign key's parent, or a database or type that a folded change names.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "catalog/catalog.h"

namespace ddlport {

/// A statement of the same script that must run before a table's CREATE.
struct Need {
  Script::Index statement = 0;
  std::optional<std::uint32_t> key;  ///< the offset of the foreign key that it is for
};

/// Of a table that has been loaded with its folded changes.
std::vector<Need> needsOf(const DeclaredTable& table, const Script& script, Catalog& catalog);

/// Where a table is printed.
struct Turn {
  Script::Index behind = 0;  ///< its own statement, unless it is moved
  std::uint32_t rank = 0;    ///< among those behind one statement
  /// The offsets of the foreign keys whose parent cannot come first.
  std::vector<std::uint32_t> unmetKeys;
};

/// Works out a script's order when one of its tables first asks. For any thread.
class PrintOrder {
 public:
  Turn turnOf(const Script& script, Script::Index definition, Catalog& catalog);

 private:
  std::mutex mutex_;
  std::map<std::uint32_t, std::map<Script::Index, Turn>> turns_;  ///< by input and statement
};

}  // namespace ddlport
