// Some engines replace ${x} in any string. A `${` that the source spelt in another way, to keep it
// from that, is marked on its way to such a target.
#pragma once

#include <string>

#include "base/arena.h"

namespace ddlport {

/// Stands in a string's value for the `$` of a `${` that is text. It is a noncharacter, and only
/// the printers of those engines know it.
inline constexpr Text kLiteralDollar = "\uFDD0";

/// `value` with that mark on each `${...}` that is spelt otherwise in `written`, the string as the
/// source has it. The source's client replaces only what it sees there.
Text markLiteralDollars(Text value, Text written, Arena& arena);

/// `value` without the marks.
std::string withPlainDollars(Text value);

}  // namespace ddlport
