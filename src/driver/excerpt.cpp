#include "driver/excerpt.h"

#include <algorithm>

#include "base/secrets.h"

namespace ddlport {

Excerpt ScriptOrigin::excerpt() const {
  // A secret's name may be lines before its value, and the `@` after a password past what is shown.
  constexpr size_t kLookBack = 8192;
  constexpr size_t kLookAhead = 1024;
  constexpr size_t kShown = 100;
  const Statement& statement = script_.statementAt(span_.begin);
  const Text text = script_.source.text();
  const size_t from = std::min<size_t>(
      std::max<size_t>(statement.lead, std::max<size_t>(span_.begin, kLookBack) - kLookBack),
      span_.begin);
  const Text ahead = text.substr(span_.begin, kLookAhead);
  const size_t lineLeft = std::min(ahead.find('\n'), ahead.size());
  const std::string masked = maskSecrets(text.substr(from, span_.begin - from + lineLeft));

  Text before = Text(masked).substr(0, span_.begin - from);
  before.remove_prefix(before.rfind('\n') + 1);
  const bool cutBefore = before.size() > kShown;
  if (cutBefore) before.remove_prefix(firstBytes(before, before.size() - (kShown / 2)).size());
  const Text rest = Text(masked).substr(span_.begin - from);
  const Text marked = firstBytes(rest, std::min<size_t>(span_.end - span_.begin, kShown));
  const Text after = firstBytes(rest.substr(marked.size()), kShown);

  Excerpt excerpt{cutBefore ? "..." : ""};
  appendPrintable(excerpt.before, before);
  appendPrintable(excerpt.marked, marked);
  appendPrintable(excerpt.after, after);
  if (marked.size() + after.size() < rest.size()) excerpt.after.append("...");
  return excerpt;
}

}  // namespace ddlport
