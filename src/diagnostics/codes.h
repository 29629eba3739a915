#pragma once

#include <bitset>
#include <cstdint>

#include "ddlport/diagnostic.h"

namespace ddlport {

enum class Code : std::uint8_t {
#define DIAGNOSTIC(id, ...) id,
#include "diagnostics/all.def"
  None
};

inline constexpr size_t kCodes = static_cast<size_t>(Code::None);
using CodeSet = std::bitset<kCodes>;

inline const DiagnosticKind& kindOf(Code code) {
  return diagnosticKinds()[static_cast<size_t>(code)];
}
inline size_t indexOf(const DiagnosticKind& kind) { return &kind - diagnosticKinds().data(); }

}  // namespace ddlport
