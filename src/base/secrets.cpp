#include "base/secrets.h"

#include <algorithm>

#include "base/secret_finders.h"

namespace ddlport {
namespace {

using namespace secrets;

constexpr Text kKeyEnding = "PRIVATE KEY-----";

/// The body of each PEM private key.
void findPrivateKeys(Text text, Secrets& found) {
  for (size_t at = text.find(kKeyEnding); at != Text::npos; at = text.find(kKeyEnding, at)) {
    const size_t begin = at + kKeyEnding.size();
    const size_t end = std::min(text.find("-----END", begin), text.size());
    found.push_back({begin, end});
    const size_t closing = text.find(kKeyEnding, end);
    if (closing == Text::npos) return;
    at = closing + kKeyEnding.size();
  }
}

/// Nearly all comments and values fail this quick test.
bool mayHoldSecret(Text text, Wording wording) {
  if (wording == Wording::Code || hasControlOr(text, '=', '@')) return true;
  if (wording == Wording::Setting && contains(text, ':')) return true;
  // JSON, XML and a private key on one line.
  constexpr size_t kTooShortForMarkup = 8;
  return text.size() > kTooShortForMarkup && contains("{<-", text[0]);
}

Secrets merged(Secrets found) {
  std::ranges::sort(found, {}, &Secret::begin);
  Secrets apart;
  for (const Secret& secret : found) {
    if (!apart.empty() && secret.begin <= apart.back().end) {
      apart.back().end = std::max(apart.back().end, secret.end);
    } else {
      apart.push_back(secret);
    }
  }
  return apart;
}

/// Whether the key holds a column's name, as in `SASFMT:password` or `mapping.token`.
bool keyNamesColumn(Text key) {
  for (const Text start :
       {"sasfmt:", "mapping.", "column.", "spark.sql.statistics.", "delta.constraints."}) {
    if (startsWithWord(key, start)) return true;
  }
  return containsIgnoringCase(key, ".column.") || contains(key, '#');
}

/// Whether the value says how rows are read. The names in it are those of columns and fields.
bool describesRows(Text key) {
  return isOneOf(key, "input.regex output.format.string avro.schema.literal columns.types") ||
         startsWithWord(key, "spark.sql.sources.schema") || containsIgnoringCase(key, "mapping");
}

Wording wordingOf(Text key) {
  const bool holdsFolder = endsWithWord(key, "path") || containsIgnoringCase(key, "location") ||
                           sameWord(key, "foldername");
  if (holdsFolder) return Wording::Location;
  const bool holdsQuery = endsWithWord(key, "query") || sameWord(key, "dbtable");
  const bool holdsDescription = sameWord(key, "comment") || keyNamesColumn(key);
  if (holdsQuery || holdsDescription) return Wording::Prose;
  return Wording::Setting;
}

}  // namespace

bool secrets::isHarmlessValue(Text value) {
  const bool variable = value.starts_with("${") && value.find('}') == value.size() - 1;
  const bool templated = value.starts_with("{{") && value.find("}}") == value.size() - 2;
  return value.empty() || variable || templated || value == kSecretPlaceholder ||
         isOneOf(value, "true false null none nosasl kerberos ldap");
}

Secrets findSecrets(Text text, Wording wording) {
  Secrets found;
  if (!mayHoldSecret(text, wording)) return found;
  findUriPasswords(text, found);
  findNamedValues(text, wording, found);
  findPrivateKeys(text, found);
  if (wording == Wording::Code) findCommandPasswords(text, found);
  std::erase_if(found, [&](Secret secret) {
    return isHarmlessValue(text.substr(secret.begin, secret.end - secret.begin));
  });
  return merged(std::move(found));
}

Secrets findPropertySecrets(Text key, Text value) {
  const bool keyNamesSecret = isSecretName(key) && !keyNamesColumn(key);
  if (keyNamesSecret && !isHarmlessValue(value)) return {{0, value.size()}};
  if (!mayHoldSecret(value, Wording::Setting) || describesRows(key)) return {};
  return findSecrets(value, wordingOf(key));
}

std::string withPlaceholders(Text text, const Secrets& secrets) {
  std::string hidden;
  if (secrets.empty()) return hidden;
  size_t done = 0;
  for (const Secret& secret : secrets) {
    append(hidden, text.substr(done, secret.begin - done), kSecretPlaceholder);
    done = secret.end;
  }
  return hidden.append(text.substr(done));
}

std::string hideSecrets(Text text, Wording wording) {
  if (!mayHoldSecret(text, wording)) return {};
  return withPlaceholders(text, findSecrets(text, wording));
}

void star(std::string& text, Secret secret) {
  for (size_t i = secret.begin; i < secret.end; ++i) {
    if (text[i] != '\n') text[i] = '*';
  }
}

std::string maskSecrets(Text code) {
  std::string masked(code);
  for (const Secret& secret : findSecrets(code, Wording::Code)) star(masked, secret);
  return masked;
}

}  // namespace ddlport
