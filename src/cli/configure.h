// The settings of a run, from the config file and the flags.
#pragma once

#include <filesystem>

#include "cli/command_line.h"

namespace ddlport::cli {

/// The file of --config or else `nearest`, if either is given, with the flags on top. Throws
/// `Error` for a bad value, or if a dialect that the command needs is not named.
Config configure(const Request& request, const std::filesystem::path& nearest);

}  // namespace ddlport::cli
