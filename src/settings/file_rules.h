// Applies the config's `[files]` entries to a path.
#pragma once

#include <string>

#include "ddlport/options.h"

namespace ddlport {

/// How one input is read.
struct FileSettings {
  Dialect from;
  std::string encoding;
  bool skip = false;
};

FileSettings fileSettings(const Options& options, const std::string& path);

}  // namespace ddlport
