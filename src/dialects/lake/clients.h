// What beeline and spark-sql do to a script before the engine parses it.
#pragma once

#include <string>

#include "base/arena.h"

namespace ddlport::lake {

/// Stands in a string's value for the `$` of a `${` that is text, not a variable. It is a
/// noncharacter, and only the Hive and Spark printers know it.
inline constexpr Text kLiteralDollar = "\uFDD0";

/// `value` with that mark on each `${...}` that is spelt otherwise in `written`, the string as the
/// source has it. The source's client replaces only what it sees there.
Text markLiteralDollars(Text value, Text written, Arena& arena);

/// Whether a client would take part of the quoted name for a string, a comment or a statement's
/// end, as they know no backticks.
bool clientsSplit(Text name);

/// Respells the statement from `start` on, if a client would take `--` in one of its strings for a
/// comment. They do so after a string that ends in a backslash.
void protectDashes(std::string& out, size_t start);

}  // namespace ddlport::lake
