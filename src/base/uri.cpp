#include "base/uri.h"

#include <algorithm>

namespace ddlport {
namespace {

std::vector<Text> segments(Text path) {
  std::vector<Text> kept;
  for (const Text segment : split(path, '/')) {
    if (segment == "..") {
      if (!kept.empty()) kept.pop_back();
    } else if (segment != ".") {
      kept.push_back(segment);
    }
  }
  return kept;
}

}  // namespace

Uri::Uri(Text text) : path(text) {
  // A colon in a path or in a variable such as `${hiveconf:x}` ends no scheme.
  const size_t colon = text.find_first_of(":/${");
  if (colon == Text::npos || !text.substr(colon).starts_with(":/")) return;
  scheme = text.substr(0, colon);
  path = text.substr(colon + 1);
  if (!path.starts_with("//")) return;
  const size_t end = std::min(path.find('/', 2), path.size());
  authority = path.substr(2, end - 2);
  path.remove_prefix(end);
}

Text withoutFinalSlash(Text location) {
  while (location.ends_with('/') && !location.ends_with("://")) location.remove_suffix(1);
  return location;
}

std::string mapLocation(Text location, const Replacements& pairs) {
  std::string mapped;
  size_t longest = 0;
  for (const auto& [from, to] : pairs) {
    const Text prefix = withoutFinalSlash(from);
    if (!location.starts_with(prefix) || prefix.size() < longest) continue;
    const Text rest = location.substr(prefix.size());
    const bool restStartsWithName = !rest.empty() && rest[0] != '/';
    const bool splitsSegment = restStartsWithName && !prefix.ends_with('/');
    if (splitsSegment) continue;
    longest = prefix.size();
    const Text base = withoutFinalSlash(to);
    const bool slashMissing = restStartsWithName && !base.ends_with('/');
    const bool slashTwice = rest.starts_with('/') && base.ends_with('/');
    mapped = cat(base, slashMissing ? "/" : "", rest.substr(slashTwice ? 1 : 0));
  }
  return mapped;
}

bool foldersOverlap(Text first, Text second) {
  const Uri a(first);
  const Uri b(second);
  if (a.onHdfs() != b.onHdfs()) return false;
  // One name node has many spellings (with a port, by service name), so only paths count there.
  const bool sameBucket = sameWord(a.scheme, b.scheme) && sameWord(a.authority, b.authority);
  if (!a.onHdfs() && !sameBucket) return false;
  const auto x = segments(a.path);
  const auto y = segments(b.path);
  const auto [endX, endY] = std::ranges::mismatch(x, y);
  return endX == x.end() || endY == y.end();
}

}  // namespace ddlport
