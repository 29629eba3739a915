// Keeps the columns in a CHECK, a GENERATED or another clause in step with their definitions.
#pragma once

#include <vector>

#include "lowering/lowering.h"

namespace ddlport {

/// The columns' names, or none if no such SQL refers to a column.
std::vector<Name> namesIfMentioned(const TablePlan& table);

/// Gives each mention the name and the quotes that its column has in the target. `oldNames` are
/// those of `namesIfMentioned`, from before the columns' names were fitted.
void respellMentions(TablePlan& table, const std::vector<Name>& oldNames, const Lowering& job);

}  // namespace ddlport
