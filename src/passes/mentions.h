// Keeps the columns in a CHECK, a GENERATED or another clause in step with their definitions.
#pragma once

#include <vector>

#include "passes/job.h"

namespace ddlport {

/// For `check`: refuses such SQL if it refers to a column that the table lacks.
void checkMentions(Table& table, Job& job);

/// The columns' names, or none if no such SQL refers to a column.
std::vector<Name> namesIfMentioned(const Table& table);

/// Gives each mention the name and the quotes that its column has in the target. `oldNames` are
/// those of `namesIfMentioned`, from before the columns' names were fitted.
void respellMentions(Table& table, const std::vector<Name>& oldNames, Job& job);

}  // namespace ddlport
