// What must hold of a table in any dialect before it can be converted.
#pragma once

#include "analysis/analysis.h"

namespace ddlport {

/// Each column has a name of its own and a known type.
void checkNamesAndTypes(const std::vector<Column>& columns, const Analysis& job);
/// The same of a table, which also has to have some, and those that its rule names.
void checkColumns(TableDefinition& table, Analysis& job);
/// Each clause refers to columns that exist, and then spells them as they are declared. A clause
/// that does not is dropped.
void checkReferences(TableDefinition& table, Analysis& job);
/// For `check`: refuses a CHECK, a GENERATED or the like that refers to a column that is missing.
void checkMentions(const TableDefinition& table, const Analysis& job);

}  // namespace ddlport
