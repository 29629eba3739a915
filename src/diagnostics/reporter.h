// Collects diagnostics while a statement is worked on.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/arena.h"
#include "base/span.h"
#include "diagnostics/policy.h"

namespace ddlport {

/// A diagnostic that is yet to be handed to the user, as a `Diagnostic`. Its text and its other
/// place live in the arena of the reporter that made it.
struct Finding {
  Code code;
  Severity severity;
  Span span;
  Text message;
  Text replacement;                        ///< what probably belongs in place of `span`
  const OtherPlace* otherPlace = nullptr;  ///< may be null
};

/// Null if there is none.
const Finding* firstError(std::span<const Finding> findings);
bool hasCode(std::span<const Finding> findings, Code code);

class Reporter {
 public:
  explicit Reporter(Arena& arena) : arena_(arena) {}

  /// Arguments are users' text: secrets and control characters in them do not reach the message.
  template <class... Arguments>
  void operator()(Diag<Arguments...> kind, Span span,
                  const std::type_identity_t<Arguments>&... arguments) {
    add(kind, span, {Text(wordingOf(arguments))...});
    (pointAtIfPlace(arguments), ...);
  }

  /// Takes over findings that live in the same arena.
  void adopt(std::span<const Finding> others) {
    findings.insert(findings.end(), others.begin(), others.end());
  }

  /// Offers text to put in place of the last finding's span.
  void suggest(Text replacement);
  /// Gives the last finding a second place.
  void pointAt(const OtherPlace& place) { findings.back().otherPlace = arena_.make(place); }

  [[nodiscard]] bool failed() const { return firstError(findings) != nullptr; }

  /// Silences and raises the findings so far.
  void apply(const Policy& policy);

  std::vector<Finding> findings;

 private:
  void add(Code code, Span span, std::initializer_list<Text> arguments);

  template <class Argument>
  void pointAtIfPlace(const Argument& argument) {
    if constexpr (std::is_same_v<Argument, OtherPlace>) pointAt(argument);
  }

  Arena& arena_;
  std::string message_;
};

}  // namespace ddlport
