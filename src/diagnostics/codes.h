// Each diagnostic of the .def files as a constant in `diag`, with the types of its arguments.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

#include "ddlport/diagnostic.h"
#include "diagnostics/arguments.h"

namespace ddlport {

enum class Code : std::uint8_t {
#define DIAGNOSTIC(id, ...) id,
#include "diagnostics/all.def"
  None
};

inline constexpr size_t kCodes = static_cast<size_t>(Code::None);
using CodeSet = std::bitset<kCodes>;

/// A code that can be reported only with these arguments.
template <class... Arguments>
struct Diag {
  static constexpr size_t kArguments = sizeof...(Arguments);
  Code code = Code::None;

  constexpr operator Code() const { return code; }  // NOLINT(*-explicit-*)
};

namespace diag {
#define DIAGNOSTIC_ARGUMENTS(...) __VA_ARGS__
#define DIAGNOSTIC(id, arguments, ...) \
  inline constexpr Diag<DIAGNOSTIC_ARGUMENTS arguments> id{Code::id};
#include "diagnostics/all.def"
#undef DIAGNOSTIC_ARGUMENTS
}  // namespace diag

constexpr size_t indexOf(Code code) { return static_cast<size_t>(code); }
inline size_t indexOf(const DiagnosticKind& kind) { return &kind - diagnosticKinds().data(); }
inline const DiagnosticKind& kindOf(Code code) { return diagnosticKinds()[indexOf(code)]; }

}  // namespace ddlport
