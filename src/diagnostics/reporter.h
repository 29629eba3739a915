#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/arena.h"
#include "diagnostics/codes.h"
#include "model/type.h"

namespace ddlport {

struct Finding {
  Code code;
  Severity severity;
  Span span;
  Text message;
  Text replacement;
};

/// Which codes are silenced, and which are errors.
struct Policy {
  CodeSet allowed;
  CodeSet denied;

  /// Lets `later` win wherever it says something.
  void add(const Policy& later) {
    allowed = (allowed & ~later.denied) | later.allowed;
    denied = (denied & ~later.allowed) | later.denied;
  }
};

/// Words a message. Arguments are user text: secrets and control characters do not pass.
void formatMessage(std::string& out, Text pattern, std::initializer_list<Text> arguments);

/// Collects what the reading and rewriting of one statement has to say.
class Reporter {
 public:
  explicit Reporter(Arena& arena) : arena_(arena) {}

  template <class... Arguments>
  void operator()(Code code, Span span, const Arguments&... arguments) {
    add(code, span, {Text(arguments)...});
  }

  /// Offers text to put in place of the last finding's span.
  void suggest(Text replacement);

  [[nodiscard]] bool failed() const {
    return std::ranges::any_of(findings,
                               [](const Finding& f) { return f.severity == Severity::Error; });
  }

  /// Silences and raises the findings so far.
  void apply(const Policy& policy);

  std::vector<Finding> findings;

 private:
  void add(Code code, Span span, std::initializer_list<Text> arguments);

  Arena& arena_;
  std::string message_;
};

}  // namespace ddlport
