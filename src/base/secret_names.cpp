// Which names hold a secret. A name is judged by its words, so `tokenizer` and `token_type` do not.
#include <algorithm>

#include "base/secret_finders.h"

namespace ddlport {
namespace {

using namespace secrets;

/// A name that ends in one of these is about a secret, and does not hold it.
constexpr Text kDescriptions =
    "type kind name alias url uri endpoint path file dir location keystore provider providers "
    "class impl format algorithm method mode policy enabled enable disabled required flag length "
    "len size count limit level version ttl timeout interval lifetime expiry expiration time date "
    "column columns field fields pattern regex prefix separator delimiter address symbol status";

/// What makes a key secret, unlike a primary or a partition key.
constexpr std::array kKeyKinds =
    std::to_array<Text>({"access", "account", "api", "app", "auth", "client", "decryption",
                         "encrypt", "encryption", "license", "master", "private", "pvt", "sas",
                         "secret", "shared", "signing", "ssl", "subscription"});

/// Every secret name has one of these in it.
bool hasStem(Text name) {
  for (size_t at = 0; at < name.size(); ++at) {
    const auto is = [&](Text stem) { return startsWithWord(name.substr(at), stem); };
    const char first = toLower(name[at]);
    if (first == 'p' && (is("pass") || is("pw"))) return true;
    if (first == 's' && (is("secret") || is("sas") || is("signature"))) return true;
    if (first == 't' && is("token")) return true;
    if (first == 'c' && is("credential")) return true;
    if (first == 'k' && is("key")) return true;
    if (first == 'a' && is("auth")) return true;
  }
  return false;
}

/// The runs of letters in lower case, with `camelCase` taken apart.
std::vector<std::string> wordsOf(Text name) {
  std::vector<std::string> words;
  char previous = '\0';
  for (const char c : name) {
    const bool startsWord = !isLetter(previous) || (isUpper(c) && !isUpper(previous));
    if (isLetter(c) && startsWord) words.emplace_back();
    if (isLetter(c)) words.back().push_back(toLower(c));
    previous = c;
  }
  return words;
}

bool isPasswordWord(Text word) {
  if (word.ends_with("less")) return false;
  return contains(word, "password") || contains(word, "passwd") || contains(word, "passphrase") ||
         word.ends_with("passcode") || word.ends_with("pwd");
}

/// Too short to count anywhere but at the end of a name.
bool isShortPasswordWord(Text word) {
  return word.ends_with("pw") || (word.ends_with("pass") && !isOneOf(word, "bypass compass"));
}

/// `words` is a word with the one before it, since `accessKey` is also spelt `accesskey`.
bool endsInSecretKey(Text words) {
  if (words.ends_with("keyid")) words.remove_suffix(Text("id").size());
  if (!words.ends_with("key")) return false;
  words.remove_suffix(Text("key").size());
  return std::ranges::any_of(kKeyKinds, [&](Text kind) { return words.ends_with(kind); });
}

bool marksSecret(const std::string& previous, const std::string& word) {
  for (const Text ending : {"secret", "secrets", "token", "credential", "credentials"}) {
    if (word.ends_with(ending)) return true;
  }
  const std::string both = previous + word;
  return isPasswordWord(word) || isPasswordWord(both) || endsInSecretKey(both) ||
         both.ends_with("accesssignature") || isOneOf(both, "azuresas userinfo");
}

}  // namespace

bool secrets::isPasswordName(Text name) {
  const std::vector<std::string> words = wordsOf(name);
  return !words.empty() && (isPasswordWord(words.back()) || isShortPasswordWord(words.back()));
}

bool isSecretName(Text name) {
  // Huawei Cloud's access key and secret key. Elsewhere, as in `customer_sk`, they mean other
  // things.
  const bool mayBeShortKey = !name.empty() && toLower(name.back()) == 'k';
  if (mayBeShortKey && isOneOf(name.substr(name.rfind('.') + 1), "ak sk")) return true;
  if (!hasStem(name)) return false;

  const std::vector<std::string> words = wordsOf(name);
  const std::string& last = words.back();
  const bool asksQuestion = isOneOf(words.front(), "is has");
  const bool identifiesToken =
      last == "id" && words.size() > 1 && words[words.size() - 2] == "token";
  const bool onlyDescribes = isOneOf(last, kDescriptions) || asksQuestion || identifiesToken;
  if (onlyDescribes) return false;
  if (isShortPasswordWord(last) || isOneOf(last, "auth authorization sas")) return true;
  std::string previous;
  for (const std::string& word : words) {
    if (marksSecret(previous, word)) return true;
    previous = word;
  }
  return false;
}

}  // namespace ddlport
