// Where a table names a type that CREATE TYPE made.
#pragma once

#include "dialect/engine.h"

namespace ddlport::dws {

/// Offers each type that is not built in: of a column, of an array's element, and of a cast in a
/// DEFAULT or a CHECK.
void renameUserTypes(CreateTable& table, Arena& arena, const TypeRenamer& rename);

}  // namespace ddlport::dws
