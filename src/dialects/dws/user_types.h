// Where a table names a type that CREATE TYPE made.
#pragma once

#include <functional>

#include "dialects/dialect.h"

namespace ddlport::dws {

/// Changes a type's name, and says whether it has. The column is null for the type of a cast.
using TypeRenamer = std::function<bool(TableName&, const Column*)>;

/// Offers each type that is not built in: of a column, of an array's element, and of a cast in a
/// DEFAULT or a CHECK.
void renameUserTypes(Table& table, Arena& arena, const TypeRenamer& rename);

/// A writing pass: the types follow their schemas through --map-schema.
void mapUserTypes(Table& table, Job& job);

}  // namespace ddlport::dws
