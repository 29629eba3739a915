// Turns a change that is not folded into the actions that a target can be told on their own.
#pragma once

#include <optional>
#include <vector>

#include "lowering/lowering.h"

namespace ddlport {

/// The actions still have the source's names and types. `before` is the table that the change
/// meets, or null if its columns are not known. Nothing if data could go, or if no target has such
/// a change.
std::optional<std::vector<Alteration::Action>> actionsOf(const Change& change,
                                                         const CreateTable* before,
                                                         const Engine& source);

}  // namespace ddlport
