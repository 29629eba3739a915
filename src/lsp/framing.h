// The protocol's envelope: a Content-Length header, a blank line and a body.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "base/text.h"

namespace ddlport::lsp {

/// The next body; nothing at the end of the input. Anything before a header is passed over. A body
/// of over 256 MiB is passed over too, and comes as an empty one.
std::optional<std::string> readMessage(std::istream& in);
void writeMessage(std::ostream& out, Text body);

}  // namespace ddlport::lsp
