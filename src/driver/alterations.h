// Turns a change that is not folded into the parts that a target can be told on their own.
#pragma once

#include <optional>
#include <vector>

#include "model/statement.h"

namespace ddlport {

/// Each part holds a table that the passes can work on. `before` is the table that the change
/// meets, or null if no input makes it. Nothing if data could go, or no target has such a change.
std::optional<std::vector<Alteration>> alterationsOf(const Change& change, const Table* before);

}  // namespace ddlport
