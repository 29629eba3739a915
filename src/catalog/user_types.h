// Output has no search path, so a user's type must be named with its schema.
#pragma once

#include "catalog/catalog.h"

namespace ddlport {

/// Gives each type that the table names and an input declares the schema that it is declared in.
/// Does nothing unless the source has user types, and is the target too.
void qualifyUserTypes(CreateTable& table, const Script& script, const Statement& statement,
                      Catalog& catalog, Arena& arena);

}  // namespace ddlport
