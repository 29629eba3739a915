#include "base/secrets.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ddlport {
namespace {

struct Secret {
  size_t begin = Text::npos;
  size_t end = Text::npos;
};

constexpr bool isQuote(char c) { return c == '\'' || c == '"' || c == '`'; }
constexpr bool isNameChar(char c) { return isWordChar(c) || c == '.' || c == '-'; }

/// Where a word that marks a secret ends, if one starts at `at`; else 0.
size_t markerEnd(Text text, size_t at) {
  constexpr std::array<Text, 9> kMarkers{"password",  "passwd",     "pwd",
                                         "secret",    "token",      "credential",
                                         "accesskey", "accountkey", "identifiedby"};
  for (const Text marker : kMarkers) {
    if (marker[0] != toLower(text[at])) continue;
    size_t end = at;
    size_t matched = 0;
    for (; matched < marker.size() && end < text.size(); ++end) {
      if (toLower(text[end]) == marker[matched]) {
        ++matched;
      } else if (matched == 0 || end - at > matched + 2 || !contains("_-. ", text[end])) {
        break;
      }
    }
    if (matched == marker.size()) return end;
  }
  // SAS's short spellings count only as whole words.
  for (const Text word : {Text("pw="), Text("pass=")}) {
    if (startsWithWord(text.substr(at), word) && (at == 0 || !isWordChar(text[at - 1]))) {
      return at + word.size() - 1;
    }
  }
  return 0;
}

/// The next place at which a marker or a "://" may start, going by three bytes.
size_t nextCandidate(Text text, size_t at) {
  // Each start has a bit, in a table for each of its three places.
  static constexpr auto kStarts = [] {
    constexpr std::array<Text, 9> kTriples{"pas", "pwd", "pw=", "sec", "tok",
                                           "cre", "acc", "ide", "://"};
    std::array<std::array<std::uint16_t, 256>, 3> starts{};
    for (unsigned bit = 0; bit < kTriples.size(); ++bit) {
      for (size_t place = 0; place < 3; ++place) {
        for (char c = 0; c < 0x7f; ++c)
          starts[place][c] |= toLower(c) == kTriples[bit][place] ? 1U << bit : 0U;
      }
    }
    return starts;
  }();
  const auto bits = [&](size_t place) {
    return kStarts[place][static_cast<unsigned char>(text[at + place])];
  };
  for (; at + 2 < text.size(); ++at) {
    if ((bits(0) & bits(1) & bits(2)) != 0) return at;
  }
  return text.size();
}

size_t skipSpace(Text text, size_t at) {
  while (at < text.size() && isSpace(text[at])) ++at;
  return at;
}

/// The inside of the quoted text that opens at `open`. Either way of escaping a quote continues it.
Secret quotedValue(Text text, size_t open) {
  size_t end = open + 1;
  while (end < text.size()) {
    const bool doubled =
        text[end] == text[open] && end + 1 < text.size() && text[end + 1] == text[open];
    if (text[end] == text[open] && !doubled) break;
    end += doubled || text[end] == '\\' ? 2 : 1;
  }
  return {open + 1, std::min(end, text.size())};
}

/// The value that follows a secret's name, which runs from before `start` to after `at`.
Secret valueAfter(Text text, size_t start, size_t& at, bool inSql) {
  const bool introducesValue = toLower(text[start]) == 'i';
  while (at < text.size() && isNameChar(text[at])) ++at;
  size_t before = start;
  while (before > 0 && start - before < 256 &&
         (isNameChar(text[before - 1]) || text[before - 1] == ':'))
    --before;
  size_t next = at;
  const bool quotedName = next < text.size() && isQuote(text[next]);
  if (quotedName) {
    // The quote closes the name, opens its value (password'x'), or ends a string of prose.
    const size_t after = skipSpace(text, next + 1);
    const bool closes = (before > 0 && text[before - 1] == text[next]) ||
                        (after < text.size() && contains("=,);'\"\n", text[after])) ||
                        (before > 0 && !contains("(, \n", text[before - 1]));
    if (closes || after > next + 1) ++next;
  }
  next = skipSpace(text, next);
  const bool assigned =
      next < text.size() && (text[next] == '=' || (text[next] == ':' && (inSql || quotedName)));
  if (assigned) next = skipSpace(text, next + 1);
  const bool setTo = inSql && startsWithWord(text.substr(next), "to ");
  if (setTo) next = skipSpace(text, next + 2);
  if (next + 1 < text.size() && toLower(text[next]) == 'e' && text[next + 1] == '\'') ++next;
  if (next >= text.size()) return {};
  if (isQuote(text[next])) return assigned || inSql ? quotedValue(text, next) : Secret{};

  const Text lead =
      trim(text.substr(before - std::min<size_t>(before, 8), std::min<size_t>(before, 8)));
  const bool clientSet = lead.ends_with("\\set");
  const bool bareOption =
      inSql && (isDigit(text[next]) || (quotedName && isLetter(text[next]) && text[at] == '\''));
  if (!assigned && !introducesValue && !clientSet && !bareOption) return {};
  // The value of a SET or %LET runs to the end of the statement, whatever it holds.
  const Text verb = lead.substr(lead.size() - std::min<size_t>(lead.size(), 3));
  const Text stops = inSql && isOneOf(verb, "set let") ? ";\n" : " \t\n;,)&'\"";
  return {next, std::min(text.find_first_of(stops, next), text.size())};
}

/// The password of the URI whose "://" is at `at`.
Secret uriPassword(Text text, size_t at) {
  const Text rest = text.substr(at + 3, 512);
  const Text uri = rest.substr(0, rest.find_first_of(" \t\n'\""));
  const size_t colon = uri.find_first_of(":/@");
  if (colon == Text::npos || uri[colon] != ':') return {};
  // An S3 secret key may hold a slash, but a port is not a password.
  const size_t portEnd = uri.find_first_not_of("0123456789", colon + 1);
  if (portEnd == Text::npos || (portEnd > colon + 1 && uri[portEnd] == '/')) return {};
  const size_t firstAt = uri.find('@', colon);
  if (firstAt == Text::npos) return {};
  return {at + 3 + colon + 1, at + 3 + uri.rfind('@', uri.find('/', firstAt))};
}

template <class Found>
void findSecrets(Text text, bool inSql, Found found) {
  for (size_t at = nextCandidate(text, 0); at < text.size(); at = nextCandidate(text, at)) {
    Secret secret;
    if (text[at] == ':' && text.substr(at).starts_with("://")) {
      secret = uriPassword(text, at++);
    } else if (const size_t end = markerEnd(text, at); end != 0) {
      const size_t start = std::exchange(at, end);
      secret = valueAfter(text, start, at, inSql);
    } else {
      ++at;
    }
    if (secret.begin >= secret.end) continue;
    const Text value = text.substr(secret.begin, secret.end - secret.begin);
    const bool variable = value.starts_with("${") && value.find('}') == value.size() - 1;
    if (value != kSecretPlaceholder && !variable) found(secret);
    at = std::max(at, secret.end);
  }
}

}  // namespace

bool isSecretName(Text name) {
  for (size_t at = nextCandidate(name, 0); at < name.size(); at = nextCandidate(name, at + 1)) {
    if (markerEnd(name, at) != 0) return true;
  }
  return false;
}

std::string maskSecrets(Text sql) {
  std::string masked(sql);
  findSecrets(sql, true, [&](Secret secret) {
    for (size_t i = secret.begin; i < secret.end; ++i) masked[i] = sql[i] == '\n' ? '\n' : '*';
  });
  return masked;
}

std::string hideSecrets(Text value) {
  std::string hidden;
  if (!hasControlOr(value, '=', '@') && !(value.starts_with('{') && contains(value, '"')))
    return hidden;
  size_t done = 0;
  findSecrets(value, false, [&](Secret secret) {
    append(hidden, value.substr(done, secret.begin - done), kSecretPlaceholder);
    done = secret.end;
  });
  if (done > 0) hidden.append(value.substr(done));
  return hidden;
}

}  // namespace ddlport
