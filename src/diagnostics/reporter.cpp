#include "diagnostics/reporter.h"

#include <algorithm>

#include "base/secrets.h"

namespace ddlport {
namespace {

void appendArgument(std::string& out, Text argument) {
  constexpr size_t kLongestArgument = 400;
  const std::string hidden = hideSecrets(argument);
  if (!hidden.empty()) argument = hidden;
  appendPrintable(out, firstBytes(argument, kLongestArgument));
  if (argument.size() > kLongestArgument) out.append("...");
}

}  // namespace

const Finding* firstError(std::span<const Finding> findings) {
  const auto found = std::ranges::find(findings, Severity::Error, &Finding::severity);
  return found == findings.end() ? nullptr : &*found;
}

bool hasCode(std::span<const Finding> findings, Code code) {
  return std::ranges::find(findings, code, &Finding::code) != findings.end();
}

void Reporter::add(Code code, Span span, std::initializer_list<Text> arguments) {
  constexpr Text kSlot = "{}";
  const DiagnosticKind& kind = kindOf(code);
  Text rest = kind.message;
  message_.clear();
  for (const Text argument : arguments) {
    const size_t slot = rest.find(kSlot);
    message_.append(rest.substr(0, slot));
    appendArgument(message_, argument);
    rest.remove_prefix(slot + kSlot.size());
  }
  message_.append(rest);
  findings.push_back({code, kind.severity, span, arena_.keep(message_)});
}

void Reporter::suggest(Text replacement) {
  if (replacement.empty()) return;
  Finding& last = findings.back();
  last.replacement = arena_.keep(replacement);
  last.message = arena_.cat(last.message, "; did you mean `", replacement, "`?");
}

void Reporter::apply(const Policy& policy) {
  for (Finding& finding : findings) {
    if (policy.denied[indexOf(finding.code)]) finding.severity = Severity::Error;
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.severity != Severity::Error && policy.allowed[indexOf(finding.code)];
  });
}

}  // namespace ddlport
