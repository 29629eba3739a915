// Converts a script in place, as an editor does: what is not converted keeps its text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ddlport/ddlport.h"

namespace ddlport {

struct Edit {
  Range range;
  std::string text;
};

/// The edits, in order, that convert the table whose CREATE starts at `start`, and remove the
/// statements that are folded into it. Empty if the table fails, or holds a secret.
std::vector<Edit> rewriteTable(std::string_view text, const Options& options, Position start);

/// False if no statement can be converted, or if the SQL is only a part of the text, as in a
/// notebook.
bool canRewriteScript(std::string_view text, const Options& options);

/// The script with each statement converted that can be. The others stay as they are, and so do
/// those that hold a secret. Empty unless `canRewriteScript`.
std::string rewriteScript(std::string_view text, const Options& options);

}  // namespace ddlport
