// What a diagnostic's message can be given. Each type has a `wordingOf`, beside its definition.
#pragma once

#include <string>

#include "base/text.h"
#include "ddlport/diagnostic.h"

namespace ddlport {

struct Engine;
struct Name;
struct TableName;

/// A type, as one dialect writes it.
struct SpeltType {
  std::string text;
};

/// A second place that a diagnostic points at. It reads "on line 3", or "in a.sql on line 3".
/// Its text belongs to the run.
struct OtherPlace {
  Text file;
  bool isInSameFile = true;
  Range range;
  Text label;  ///< what is there, such as "the other definition"
};

inline Text wordingOf(Text text) { return text; }
inline Text wordingOf(const SpeltType& type) { return type.text; }
inline std::string wordingOf(size_t count) { return cat(count); }

inline std::string wordingOf(const OtherPlace& place) {
  const std::string line = cat("on line ", place.range.start.line);
  return place.isInSameFile ? line : cat("in ", place.file, ' ', line);
}

}  // namespace ddlport
