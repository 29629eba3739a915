// The parts of `findSecrets`. Each adds the secrets of one shape, in any order.
#pragma once

#include "base/secrets.h"

namespace ddlport::secrets {

/// `password=x`, `"token": "x"`, `IDENTIFIED BY 'x'`.
void findNamedValues(Text text, Wording wording, Secrets& found);
/// `scheme://user:x@host`, and Oracle's `jdbc:oracle:thin:user/x@host`.
void findUriPasswords(Text text, Secrets& found);
/// `beeline -p x`, `!connect URL user x`, `sqlplus user/x`.
void findCommandPasswords(Text text, Secrets& found);

/// Whether the name says "password", which may be any word, unlike a token or a key.
bool isPasswordName(Text name);
/// Whether the value gives nothing away: a switch, or a variable that stands for the secret.
bool isHarmlessValue(Text value);

constexpr bool isQuote(char c) { return c == '\'' || c == '"' || c == '`'; }

/// The byte at `at`, or NUL outside the text.
constexpr char byteAt(Text text, size_t at) { return at < text.size() ? text[at] : '\0'; }

inline bool endsWithWord(Text text, Text suffix) {
  return text.size() >= suffix.size() && sameWord(text.substr(text.size() - suffix.size()), suffix);
}

}  // namespace ddlport::secrets
