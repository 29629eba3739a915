// The answers to an editor's questions about one document.
#pragma once

#include "lsp/document.h"

namespace ddlport::lsp {

Json hover(const Document& document, Options options, const Json& position);
Json symbols(const Document& document, Options options);
/// With `lazy`, the action that converts the file has no edit until it is resolved.
Json codeActions(const Document& document, Options options, const std::string& uri,
                 const Json& range, bool lazy);
Json convertFileEdit(const Document& document, const Options& options, const std::string& uri);

}  // namespace ddlport::lsp
