// Finds what each statement of a script does to which table's name, without reading the rest.
#pragma once

#include <vector>

#include "catalog/timeline.h"
#include "dialect/engine.h"

namespace ddlport {

class Script;

NameKey tableKey(const TableName& name, const Engine& engine);

/// In the order of the statements.
std::vector<Effect> findEffects(const Script& script, unsigned threads);

}  // namespace ddlport
