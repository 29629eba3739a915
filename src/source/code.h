// Python, Scala and shell code that stands between the SQL of a notebook or a document.
#pragma once

#include "source/lines.h"

namespace ddlport {

/// Writes as many lines as the code has. They hold the SQL of each `spark.sql` call that is not
/// indented and has a plain string, and an omission for each other line that seems to concern a
/// table's definition.
void keepSqlOfCode(Text code, LineWriter& out);

}  // namespace ddlport
