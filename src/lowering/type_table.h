// The type table in force, in words.
#pragma once

#include "ddlport/ddlport.h"
#include "settings/run_settings.h"

namespace ddlport {

/// See `typeTable`.
std::vector<TypeRow> describeTypeTable(const RunSettings& settings);

}  // namespace ddlport
