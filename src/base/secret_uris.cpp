// Passwords that stand before the `@` of a URI.
#include <algorithm>

#include "base/secret_finders.h"

namespace ddlport::secrets {
namespace {

/// The limit keeps the search linear.
constexpr size_t kLongestUri = 1024;
constexpr size_t kMostPortDigits = 5;

/// Their paths are free to hold an `@`, so `host:123/a@b` is a port and a path.
constexpr Text kSchemesWithPaths =
    "hdfs webhdfs swebhdfs viewfs alluxio ofs o3fs jfs abfs abfss wasb wasbs file ftp sftp http "
    "https";

/// They have no port, and their secret keys hold `/`, `+` and `=`.
constexpr Text kObjectStores = "s3 s3a s3n obs oss cos cosn gs bos ks3";

Text schemeBefore(Text text, size_t end) {
  size_t begin = end;
  while (begin > 0 && isWordChar(text[begin - 1])) --begin;
  return text.substr(begin, end - begin);
}

/// Whether `host:rest` names a port, and not a password. `rest` runs up to the `@`.
bool isPort(Text scheme, Text host, Text rest) {
  const Text port = rest.substr(0, rest.find_first_of("/;?,:#"));
  if (port.size() == rest.size()) return false;
  if (port.empty()) return isOneOf(scheme, kSchemesWithPaths) && rest[0] == '/';
  const bool number = std::ranges::all_of(port, isDigit) && port.size() <= kMostPortDigits;
  const bool variable = contains(port, '{');
  if (!number && !variable) return false;
  if (isOneOf(scheme, kSchemesWithPaths) || contains(host, '.')) return true;
  return contains(rest, '=') && !isOneOf(scheme, kObjectStores);
}

/// `uri` starts after the `://`. Empty if it has no password.
Secret passwordIn(Text scheme, Text uri) {
  constexpr size_t kShortestToken = 20;
  const size_t userOnly = uri.find_first_of(":/@");
  // `https://TOKEN@host` has a token in place of a user.
  const bool hasLongUser = byteAt(uri, userOnly) == '@' && userOnly >= kShortestToken;
  if (hasLongUser && isOneOf(scheme, "http https")) return {0, userOnly};
  const size_t colon = uri.find_first_of(":/;?([{");
  if (colon == Text::npos) return {};
  // The colon of an IPv6 address or of `${hiveconf:host}` does not count.
  const size_t userEnd = uri[colon] == '{' ? uri.find_first_of(":/", uri.find('}')) : colon;
  if (byteAt(uri, userEnd) != ':') return {};
  const size_t firstAt = uri.find('@', userEnd);
  if (firstAt == Text::npos) return {};
  if (isPort(scheme, uri.substr(0, userEnd), uri.substr(userEnd + 1, firstAt - userEnd - 1)))
    return {};
  // A password may itself hold an `@` or a `/`.
  const Text hostEnds = isOneOf(scheme, kSchemesWithPaths) ? "/" : "?;";
  return {userEnd + 1, uri.rfind('@', uri.find_first_of(hostEnds, firstAt))};
}

/// `url` starts after `jdbc:`, and may go on with `vendor:user/password@host`.
Secret loginPasswordIn(Text url) {
  const size_t slash = url.find_first_of("/@ ");
  if (byteAt(url, slash) != '/' || !isWordChar(byteAt(url, slash - 1))) return {};
  // A database that is a file has a path there, and settings after it.
  if (isOneOf(url.substr(0, url.find(':')), "derby h2 hsqldb sqlite")) return {};
  const size_t lastAt = url.rfind('@');
  if (lastAt == Text::npos) return {};
  return {slash + 1, lastAt};
}

}  // namespace

void findUriPasswords(Text text, Secrets& found) {
  if (!contains(text, '@')) return;
  for (size_t colon = text.find(':'); colon != Text::npos; colon = text.find(':', colon + 1)) {
    const Text scheme = schemeBefore(text, colon);
    const bool hasAuthority = text.substr(colon).starts_with("://");
    if (!hasAuthority && !sameWord(scheme, "jdbc")) continue;
    const size_t start = colon + Text(hasAuthority ? "://" : ":").size();
    Text rest = text.substr(start, kLongestUri);
    // Oracle takes a password in double quotes.
    rest = rest.substr(0, rest.find_first_of(hasAuthority ? " \t\n'\"" : "\n'"));
    const Secret password = hasAuthority ? passwordIn(scheme, rest) : loginPasswordIn(rest);
    if (password.begin < password.end)
      found.push_back({start + password.begin, start + password.end});
  }
}

}  // namespace ddlport::secrets
