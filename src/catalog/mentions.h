// Finds what each statement of a script does to which table's name, without reading the rest.
#pragma once

#include <vector>

#include "catalog/timeline.h"
#include "model/table.h"

namespace ddlport {

class Script;

NameKey tableKey(const TableName& name, Dialect dialect);

/// In the order of the statements.
std::vector<Mention> findMentions(const Script& script, unsigned threads);

}  // namespace ddlport
