#include "parse/variables.h"

#include <algorithm>

#include "base/secrets.h"

namespace ddlport {
namespace {

constexpr size_t kLongestSetValue = size_t{64} << 10U;

size_t endOfName(Text text, size_t at, Text alsoAllowed) {
  while (at < text.size() && (isWordChar(text[at]) || contains(alsoAllowed, text[at]))) ++at;
  return at;
}

Placeholder placeholderAt(Text text, size_t at) {
  const Text rest = text.substr(at);
  if (rest[0] == '@' || rest[0] == '&') {
    const size_t end = endOfName(text, at + 1, "");
    if (end == at + 1 || isDigit(rest[1])) return {};
    const bool dotted = rest[0] == '&' && text.substr(end).starts_with('.');
    return {at, end + (dotted ? 1 : 0), text.substr(at + 1, end - at - 1)};
  }
  const bool doubled = rest.starts_with("{{");
  if (rest[0] == '$' && !rest.starts_with("${")) return {};
  const size_t start = at + (rest[0] == '$' || doubled ? 2 : 1);
  const size_t end = endOfName(text, start, doubled ? " ." : rest[0] == '$' ? ":.-" : "");
  const Text closer = doubled ? "}}" : "}";
  const Text name = trim(text.substr(start, end - start));
  if (name.empty() || !text.substr(end).starts_with(closer) || (rest[0] == '{' && isDigit(name[0])))
    return {};
  return {at, end + closer.size(), name};
}

}  // namespace

Placeholder findPlaceholder(Text text, size_t from, Text sigils) {
  for (size_t at = text.find_first_of(sigils, from); at != Text::npos;
       at = text.find_first_of(sigils, at + 1)) {
    if (const Placeholder found = placeholderAt(text, at); !found.name.empty()) return found;
  }
  return {};
}

void Variables::set(Text name, Text value, size_t at) {
  std::string expanded = expand(value, "$&", at, kLongestSetValue).value_or(std::string(value));
  // A value that has grown this far stays undefined, as doubling it again and again has no end.
  if (expanded.size() > kLongestSetValue) expanded = cat("${", name, '}');
  history_[std::string(name)].emplace_back(at, std::move(expanded));
}

const std::string* Variables::find(Text name, size_t at) const {
  if (name.starts_with("hivevar:")) name.remove_prefix(8);
  if (const auto values = history_.find(name); values != history_.end()) {
    const auto later =
        std::ranges::upper_bound(values->second, at, {}, [](const auto& v) { return v.first; });
    if (later != values->second.begin()) return &std::prev(later)->second;
  }
  auto given = defined_.find(std::string(name));
  if (given == defined_.end()) given = defined_.find(std::string(name.substr(name.find(':') + 1)));
  return given == defined_.end() ? nullptr : &given->second;
}

std::optional<std::string> Variables::expand(Text text, Text sigils, size_t at,
                                             size_t limit) const {
  if (defined_.empty() && history_.empty()) return std::nullopt;
  std::string out;
  size_t done = 0;
  for (Placeholder p = findPlaceholder(text, 0, sigils); !p.name.empty() && out.size() <= limit;
       p = findPlaceholder(text, p.end, sigils)) {
    const std::string* value = find(p.name, at);
    if (value == nullptr && text[p.begin] == '&') value = find(lower(p.name), at);
    if (value == nullptr || isSecretName(p.name)) continue;
    append(out, text.substr(done, p.begin - done), *value);
    done = p.end;
  }
  if (done == 0) return std::nullopt;
  return out.append(text.substr(done));
}

}  // namespace ddlport
