// Binds a foreign key to its parent table, which may be renamed before the key is printed.
#pragma once

#include "catalog/loader.h"

namespace ddlport {

struct Parent {
  const TableLife* table = nullptr;  ///< null if no input makes it
  Place keyPlace;                    ///< the statement that says the key
};

/// `key` is in `script`.
Parent parentOf(const TableName& name, Span key, const Script& script, Catalog& catalog);

/// Gives the key the names that its parent has in the output after the statement `printedAt`.
/// False if the parent has lost a column of the key by then.
bool followParent(Constraint& key, const Parent& parent, Place printedAt, Loader& loader,
                  Arena& arena);

}  // namespace ddlport
