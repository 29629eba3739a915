// `-t json`: a table's definition as one object. docs/pipelines.md describes it.
#pragma once

#include <string>

#include "model/definition.h"

namespace ddlport {

void appendAsJson(std::string& out, const TableDefinition& table);

}  // namespace ddlport
