// The commands. Each returns the exit status, or throws `Error`.
#pragma once

#include "cli/command_line.h"
#include "cli/renderer.h"

namespace ddlport::cli {

/// convert, migrate and check.
int runOnInputs(const Request& request, Renderer& renderer);
int printTypes(const Request& request);
int explain(const Request& request);
int generate(const Request& request);

}  // namespace ddlport::cli
