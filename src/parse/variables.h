// ${x}, {x}, {{ x }}, @x and &x.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"

namespace ddlport {

struct Placeholder {
  size_t begin = Text::npos;
  size_t end = 0;
  Text name;
};

/// The first placeholder at or after `from` that starts with one of `sigils`.
Placeholder findPlaceholder(Text text, size_t from, Text sigils);

/// The values that the options and one script's SET statements give.
class Variables {
 public:
  explicit Variables(const std::map<std::string, std::string>& defined) : defined_(defined) {}

  /// `at` is the offset from which the value holds; calls come in that order.
  void set(Text name, Text value, size_t at);

  /// `text` with each placeholder replaced that has a value at `at`, unless that is a secret.
  /// Nothing if there is no such placeholder. It stops growing once it is past `limit`.
  [[nodiscard]] std::optional<std::string> expand(Text text, Text sigils, size_t at,
                                                  size_t limit) const;

 private:
  [[nodiscard]] const std::string* find(Text name, size_t at) const;

  const std::map<std::string, std::string>& defined_;
  std::map<std::string, std::vector<std::pair<size_t, std::string>>, std::less<>> history_;
};

}  // namespace ddlport
