// Parts of an input that are no SQL, and that the user must hear about. `Source` puts a line in
// place of each, which the splitter makes a statement of the kind `Omitted`.
#pragma once

#include <optional>
#include <string>

#include "base/text.h"

namespace ddlport {

struct Omission {
  Text what;
  /// How to get a definition instead. Empty for code and prose, whose loss is no error.
  Text advice;

  /// The line that stands for it; OMISSION in ClientLexer.g4.
  [[nodiscard]] std::string line() const { return cat('<', what, ", left out>"); }
};

inline constexpr Omission kProgramCode{"code in another language", {}};
inline constexpr Omission kProse{"text outside a fence", {}};
inline constexpr Omission kDescribeOutput{"the output of DESCRIBE",
                                          "convert the output of `SHOW CREATE TABLE` instead"};
inline constexpr Omission kGsqlListing{
    "a listing of columns by gsql",
    "convert the output of `SELECT pg_get_tabledef('name')` instead"};
inline constexpr Omission kContentsListing{"the output of PROC CONTENTS",
                                           "convert what PROC SQL's `DESCRIBE TABLE` logs instead"};

/// What kind of file the bytes are, if it is one that holds no SQL text.
std::optional<Omission> otherKindOfFile(Text bytes);

/// The omission that the line stands for.
Omission omissionOf(Text line);

}  // namespace ddlport
