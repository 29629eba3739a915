// Which other objects a table is made with.
#pragma once

#include "model/definition.h"

namespace ddlport {

/// Adds all but the copied tables, which are noted as they are copied.
void listDependencies(DeclaredTable& table);

}  // namespace ddlport
