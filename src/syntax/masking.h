// Masks the secrets in a statement's own text, for wherever that text is shown.
#pragma once

#include <string>

#include "dialect/syntax.h"

namespace ddlport {

/// `sql` with `*` for each byte of a secret. A value goes by its key, whatever its form.
/// `unreadFrom` is where the parser gave up, if it did: from there on no string is shown at all.
std::string maskStatement(const Syntax& syntax, Text sql, size_t unreadFrom = Text::npos,
                          bool escaping = false);

}  // namespace ddlport
