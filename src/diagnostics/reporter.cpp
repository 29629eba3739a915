#include "diagnostics/reporter.h"

#include "base/secrets.h"

namespace ddlport {

void formatMessage(std::string& out, Text pattern, std::initializer_list<Text> arguments) {
  constexpr size_t kLongestArgument = 400;
  for (Text argument : arguments) {
    const size_t slot = pattern.find("{}");
    if (slot == Text::npos) break;
    out.append(pattern.substr(0, slot));
    pattern.remove_prefix(slot + 2);
    const std::string hidden = hideSecrets(argument);
    if (!hidden.empty()) argument = hidden;
    appendPrintable(out, firstBytes(argument, kLongestArgument));
    if (argument.size() > kLongestArgument) out.append("...");
  }
  out.append(pattern);
}

void Reporter::add(Code code, Span span, std::initializer_list<Text> arguments) {
  const DiagnosticKind& kind = kindOf(code);
  message_.clear();
  formatMessage(message_, kind.message, arguments);
  findings.push_back({code, kind.severity, span, arena_.keep(message_), {}});
}

void Reporter::suggest(Text replacement) {
  if (replacement.empty()) return;
  Finding& last = findings.back();
  last.replacement = arena_.keep(replacement);
  last.message = arena_.cat(last.message, "; did you mean `", replacement, "`?");
}

void Reporter::apply(const Policy& policy) {
  for (Finding& finding : findings) {
    if (policy.denied[static_cast<size_t>(finding.code)]) finding.severity = Severity::Error;
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.severity != Severity::Error && policy.allowed[static_cast<size_t>(finding.code)];
  });
}

}  // namespace ddlport
