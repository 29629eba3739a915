// Each dialect's operators, and the rank of Expression.g4 that each one has.
#pragma once

#include <scan_tables.h>

#include "base/text.h"
#include "ddlport/options.h"

namespace ddlport {

/// The token for an operator's spelling; NONE if the dialect has no such operator.
tok::Type operatorToken(Dialect dialect, Text spelling);

/// The token for the word IS, which has a rank too.
tok::Type tokenOfIs(Dialect dialect, const Options& options);

}  // namespace ddlport
