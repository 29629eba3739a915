// Which settings hold for an open document.
#pragma once

#include <optional>

#include "ddlport/config.h"
#include "lsp/document.h"

namespace ddlport::lsp {

/// The nearest ddlport.toml. If that names no dialect, the client's settings go on top. Throws
/// `Error` for a bad one of either.
Config configFor(Text uri, const Json& clientSettings);

/// The options for a run over this document alone. Nothing if the config skips the file.
std::optional<Options> optionsForDocument(Text uri, Options options);

}  // namespace ddlport::lsp
