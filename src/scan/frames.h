// The borders that clients draw around a result: beeline's box, and gsql's + at each line's end.
#pragma once

#include <string>

#include "base/text.h"

namespace ddlport {

/// A quick test that is true of all text with a frame, and of little else.
bool mayHaveFrames(Text text);

/// Overwrites frames with blanks, so that the SQL in them keeps its lines and columns.
void blankOutFrames(std::string& text);

}  // namespace ddlport
