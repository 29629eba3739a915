// Columns whose type, or whose array's element, was made by CREATE TYPE.
#pragma once

#include "dialects/dialect.h"

namespace ddlport::dws {

/// The type's name; nothing if it is built in.
std::optional<TableName> userTypeOf(const Column& column, Arena& arena);
void setUserType(Column& column, const TableName& name, Arena& arena);

/// A writing pass: the types follow their schemas through --map-schema.
void mapUserTypes(Table& table, Job& job);

}  // namespace ddlport::dws
