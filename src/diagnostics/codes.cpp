#include "diagnostics/codes.h"

#include <array>

#include "base/text.h"

namespace ddlport {

std::string_view severityName(Severity severity) {
  constexpr std::array<Text, 3> kNames{"note", "warning", "error"};
  return kNames[static_cast<size_t>(severity)];
}

std::span<const DiagnosticKind> diagnosticKinds() {
  static constexpr std::array<DiagnosticKind, kCodes> kKinds{{
#define DIAGNOSTIC(id, code, name, severity, ...) {code, name, Severity::severity, __VA_ARGS__},
#include "diagnostics/all.def"
  }};
  return kKinds;
}

const DiagnosticKind* findDiagnosticKind(std::string_view codeOrName) {
  for (const DiagnosticKind& kind : diagnosticKinds()) {
    if (sameWord(kind.code, codeOrName) || sameWord(kind.name, codeOrName)) return &kind;
  }
  return nullptr;
}

}  // namespace ddlport
