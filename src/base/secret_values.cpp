// Secrets that follow their name in free text: `password=x`, `"token": "x"`, `PASSWORD $$x$$`.
#include <algorithm>
#include <optional>

#include "base/secret_finders.h"

namespace ddlport::secrets {
namespace {

/// Of a value that no `=` announces. The limit keeps the search linear.
constexpr size_t kLongestGuess = 256;

/// Where only a guess says that a word is a password, a shorter one is left alone.
constexpr size_t kShortestGuessedPassword = 5;
/// In prose, a shorter value counts as a key only if it has both small and capital letters.
constexpr size_t kShortestKey = 8;
/// A word of small letters that is this long is no word of a sentence.
constexpr size_t kTooLongForWord = 16;

constexpr bool isNameChar(char c) { return isWordChar(c) || c == '.' || c == '-'; }

size_t skipSpace(Text text, size_t at) {
  while (at < text.size() && isSpace(text[at])) ++at;
  return at;
}

size_t wordEnd(Text text, size_t start, Text stops) {
  const Text ahead = text.substr(start, kLongestGuess);
  return start + std::min(ahead.find_first_of(stops), ahead.size());
}

/// A value in quotes or brackets.
struct Literal {
  Secret inside;
  size_t end = 0;  ///< past its closer; beyond the text if it has none
};

Literal closedBy(Text text, size_t begin, Text closer) {
  const size_t close = std::min(text.find(closer, begin), text.size());
  return {{begin, close}, close + closer.size()};
}

/// A backslash escapes `closer`, and so does a second one.
Literal escapable(Text text, size_t begin, char closer) {
  size_t end = begin;
  while (end < text.size()) {
    const bool doubled = text[end] == closer && byteAt(text, end + 1) == closer;
    if (text[end] == closer && !doubled) break;
    const bool escapesNext = doubled || text[end] == '\\';
    end += escapesNext ? 2 : 1;
  }
  end = std::min(end, text.size());
  return {{begin, end}, end + 1};
}

std::optional<Literal> literalAt(Text text, size_t at) {
  // Such as E'...' or r'...'.
  const bool prefixed = contains("eErRnNxX", byteAt(text, at)) && isQuote(byteAt(text, at + 1));
  if (prefixed) ++at;
  if (at >= text.size()) return std::nullopt;
  // A string inside a string has its quotes escaped or doubled.
  const size_t quote = std::min(text.find_first_not_of('\\', at), text.size());
  if (quote > at && isQuote(byteAt(text, quote)))
    return closedBy(text, quote + 1, text.substr(at, quote + 1 - at));
  if (text[at] == '\'' || text[at] == '"') {
    const bool doubled = byteAt(text, at + 1) == text[at] && isWordChar(byteAt(text, at + 2));
    return doubled ? closedBy(text, at + 2, text.substr(at, 2)) : escapable(text, at + 1, text[at]);
  }
  size_t tagEnd = at + 1;
  while (isWordChar(byteAt(text, tagEnd))) ++tagEnd;
  const bool dollarQuoted =
      text[at] == '$' && byteAt(text, tagEnd) == '$' && !isDigit(byteAt(text, at + 1));
  if (dollarQuoted) return closedBy(text, tagEnd + 1, text.substr(at, tagEnd + 1 - at));
  // SAS's %str(...).
  if (text[at] == '%' && byteAt(text, tagEnd) == '(') return closedBy(text, tagEnd + 1, ")");
  return std::nullopt;
}

/// The literal, with those that are joined to it by `||` or by standing next to it.
Secret withContinuations(Text text, Literal literal) {
  const size_t begin = literal.inside.begin;
  while (true) {
    size_t next = skipSpace(text, literal.end);
    if (byteAt(text, next) == '|') next = skipSpace(text, next + 2);
    const std::optional<Literal> more = literalAt(text, next);
    if (!more || more->end > text.size()) return {begin, literal.inside.end};
    literal = *more;
  }
}

bool isPlainWord(Text text) { return !hasUpper(text) && std::ranges::all_of(text, isLetter); }

/// Whether a URL's parameter of this name gives access.
bool signsUrl(Text name) { return isOneOf(name, "sig key") || endsWithWord(name, "signature"); }

/// Whether the text starts with `name=`.
bool startsPair(Text text) {
  constexpr size_t kLongestName = 64;
  const Text head = text.substr(0, kLongestName);
  const size_t equals = head.find('=');
  if (equals == Text::npos || equals == 0) return false;
  const auto mayLeadToEquals = [](char c) { return isNameChar(c) || c == ' ' || c == '('; };
  return std::ranges::all_of(head.substr(0, equals), mayLeadToEquals);
}

/// Whether the bare value after a secret's name reads as an explanation, as in `secret=1 hides it`.
bool isExplanation(Text name, Text value, Text following, Wording wording, bool afterColon) {
  const bool code = value.size() <= 2 && std::ranges::all_of(value, isDigit);
  const bool hasNoWord = std::ranges::none_of(value, isWordChar) || !isAscii(value[0]);
  const bool describesHash = isOneOf(value.substr(0, value.find('(')), "md5 sha1 sha2 sha256 hash");
  if (code || hasNoWord || describesHash) return true;
  if (isPasswordName(name) && !afterColon) return false;

  const bool hasLower = std::ranges::any_of(value, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool tooShortForKey = value.size() < kShortestKey && !(hasLower && hasUpper(value));
  if (wording == Wording::Prose && tooShortForKey) return true;
  const bool ordinaryWord = isPlainWord(value) && value.size() < kTooLongForWord;
  const bool sentenceGoesOn = following.starts_with(' ') && !startsPair(following);
  return ordinaryWord && sentenceGoesOn;
}

/// Goes through the text name by name, and reads the value after each secret's name. Its views are
/// of the caller's text.
class Finder {
 public:
  Finder(Text text, Wording wording, Secrets& found)
      : text_(text), wording_(wording), found_(found) {}

  void run() {
    while (at_ < text_.size()) {
      if (isNameChar(text_[at_])) {
        readName();
        continue;
      }
      if (isSpace(text_[at_])) inQuery_ = inJdbcUrl_ = false;
      if (text_[at_] == '?') inQuery_ = true;
      if (wording_ == Wording::Code && !isAscii(text_[at_])) readChineseName();
      ++at_;
    }
  }

 private:
  void readName() {
    const size_t begin = at_;
    while (isNameChar(byteAt(text_, at_))) ++at_;
    previous_ = name_;
    name_ = text_.substr(begin, at_ - begin);
    lead_ = byteAt(text_, begin - 1);
    if (sameWord(name_, "jdbc")) inJdbcUrl_ = true;
    if (wording_ == Wording::Code && followsStatement()) return;

    const bool folder = lead_ == '/' && byteAt(text_, at_) == '=' && !inJdbcUrl_;
    const bool partOfPath = wording_ == Wording::Location && !isUrlParameter();
    if (folder || partOfPath) return;
    const bool mayHaveValue =
        wording_ == Wording::Code || contains("=:>\"'\\ ", byteAt(text_, at_));
    if (mayHaveValue && namesSecret()) readValue();
  }

  /// A SAS token is a URL's query without the URL. In a folder's name, an `&` starts nothing.
  [[nodiscard]] bool isUrlParameter() const {
    if (lead_ == '&') return inQuery_ || wording_ == Wording::Setting;
    return lead_ == '?';
  }

  [[nodiscard]] bool namesSecret() const {
    if (isUrlParameter() && signsUrl(name_)) return true;
    if (lead_ == ' ' && sameWord(name_, "key")) return isSecretName(cat(previous_, ' ', name_));
    return isSecretName(name_);
  }

  /// Takes the passwords of `IDENTIFIED BY x REPLACE y`, and notes where a SET starts.
  bool followsStatement() {
    const bool isSasLet = lead_ == '%' && sameWord(name_, "let");
    if (sameWord(name_, "set") || isSasLet) {
      setsVariableAt_ = skipSpace(text_, at_);
      setsWithoutEquals_ = lead_ == '\\';
    }
    const bool wasIdentified = identified_;
    identified_ = identified_ || sameWord(name_, "identified");
    if (!wasIdentified || !isOneOf(name_, "by replace")) return false;
    const size_t start = skipSpace(text_, at_);
    const size_t end = wordEnd(text_, start, " \t\n;");
    if (const std::optional<Literal> literal = literalAt(text_, start)) {
      take(literal->inside);
      return true;
    }
    // As in "identified by its number".
    const bool isProse = !hasUpper(name_) && isPlainWord(text_.substr(start, end - start)) &&
                         byteAt(text_, end) != ';';
    if (!isProse) take({start, end});
    return true;
  }

  /// Whether the name, with any `hivevar:` before it, is the one that a SET gives a value.
  [[nodiscard]] bool isBeingSet() const {
    const Text first = lead_ == ':' ? previous_ : name_;
    return static_cast<size_t>(first.data() - text_.data()) == setsVariableAt_;
  }

  /// Past the quote that ends the name, if it has one, and the blanks after it.
  [[nodiscard]] size_t afterName() const {
    const size_t quote = std::min(text_.find_first_not_of('\\', at_), text_.size());
    const char mark = byteAt(text_, quote);
    const bool closes = isQuote(mark) && (lead_ == mark || !isWordChar(byteAt(text_, quote + 1)));
    return skipSpace(text_, closes ? quote + 1 : at_);
  }

  void readValue() {
    const bool isXmlTag = lead_ == '<' && byteAt(text_, at_) == '>';
    if (isXmlTag && contains(text_.substr(at_ + 1, kLongestGuess), "</")) {
      take(closedBy(text_, at_ + 1, "</").inside);
      return;
    }
    const size_t mark = afterName();
    const bool quotedName = isQuote(lead_) && !isSpace(byteAt(text_, at_)) && mark > at_;
    const bool header = wording_ == Wording::Setting && byteAt(text_, mark + 1) == ' ';
    const bool colonAssigns = wording_ == Wording::Code || quotedName || header;
    const bool colon = byteAt(text_, mark) == ':' && colonAssigns;
    if (byteAt(text_, mark) == '=' || colon) {
      const bool arrow = text_.substr(mark).starts_with("=> ") || text_.substr(mark, 2) == ":=";
      readAssigned(skipSpace(text_, mark + (arrow ? 2 : 1)), colon);
    } else if (wording_ == Wording::Code) {
      readUnassigned(mark);
    }
  }

  /// `;PWD={x}`, unlike a template's `{{x}}`.
  [[nodiscard]] bool startsOdbcBraces(size_t start) const {
    return lead_ == ';' && text_[start] == '{' && byteAt(text_, start + 1) != '{';
  }

  void readAssigned(size_t start, bool afterColon) {
    if (start >= text_.size()) return;
    if (const std::optional<Literal> literal = literalAt(text_, start)) {
      const Text inside = text_.substr(literal->inside.begin, 2);
      // In JSON, this quote ends the string that the name stands in.
      const bool endsJsonString = inside.starts_with(",\"") || inside.starts_with('}');
      if (endsJsonString && wording_ != Wording::Code) return;
      take(withContinuations(text_, *literal));
    } else if (startsOdbcBraces(start)) {
      take(escapable(text_, start + 1, '}').inside);
    } else if (isBeingSet()) {
      take({start, std::min(text_.find('\n', start), text_.size())});
    } else {
      readBare(start, afterColon);
    }
  }

  void readBare(size_t start, bool afterColon) {
    // In `Authorization: Bearer x`, the second word is the secret.
    for (const Text scheme : {"bearer ", "basic "}) {
      if (startsWithWord(text_.substr(start), scheme)) start += scheme.size();
    }
    const size_t end = bareEnd(start);
    const Text value = text_.substr(start, end - start);
    const bool inConnectionString = wording_ == Wording::Setting || inJdbcUrl_ || isUrlParameter();
    if (inConnectionString || !isExplanation(name_, value, text_.substr(end), wording_, afterColon))
      take({start, end});
    at_ = std::max(at_, end);
  }

  /// What parts the settings of the list that the name is in.
  [[nodiscard]] Text separators() const {
    if (lead_ == '?' || lead_ == '&') return "&";
    if (lead_ == ';') return ";";
    if (lead_ == '(' || lead_ == ',') return ",)";
    return ";&, ";
  }

  /// A password may hold any mark, so a separator ends it only if another setting follows.
  [[nodiscard]] size_t bareEnd(size_t start) const {
    const bool wholeValue = wording_ == Wording::Setting || wording_ == Wording::Location;
    const Text marks = separators();
    size_t end = start;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
      const char c = text_[end];
      const bool endsWord = isSpace(c) || isQuote(c);
      if (endsWord && !wholeValue) break;
      if (!contains(marks, c)) continue;
      const Text rest = text_.substr(end + 1);
      const bool closesHost = c == ')' && rest.starts_with('/');
      const bool separates = rest.empty() || closesHost || startsPair(rest);
      if (separates) break;
    }
    if (wholeValue) return end;
    while (end > start && contains(",;)", text_[end - 1])) --end;
    return end;
  }

  /// `password 'x'`, `SET password TO 'x'`, `\set password x`, and "the password is x1".
  void readUnassigned(size_t start) {
    const bool linked = startsWithWord(text_.substr(start), "to ") ||
                        (startsWithWord(text_.substr(start), "is ") && !contains(name_, '.'));
    if (linked) start = skipSpace(text_, start + 2);
    if (const std::optional<Literal> literal = literalAt(text_, start)) {
      const bool apostrophe = start == at_ && startsWithWord(text_.substr(start), "'s ");
      if (!apostrophe) take(withContinuations(text_, *literal));
      return;
    }
    if (start == at_) return;
    const size_t end = wordEnd(text_, start, " \t\n");
    const Text word = text_.substr(start, end - start);
    const bool endsLine = end == text_.size() || text_[end] == '\n';
    const bool looksLikePassword =
        word.size() >= kShortestGuessedPassword && std::ranges::any_of(word, isDigit) &&
        std::ranges::all_of(word, isAscii) && !contains(word, '(') && !word.ends_with(',');
    const bool stated = isPasswordName(name_) && (endsLine || linked);
    const bool setByGsql = isBeingSet() && setsWithoutEquals_;
    if (setByGsql || (stated && looksLikePassword)) take({start, end});
  }

  /// The words for a password and for a secret key, then a colon, then ASCII to the next blank.
  void readChineseName() {
    const Text rest = text_.substr(at_);
    const bool startsWithName =
        rest.starts_with("密码") || rest.starts_with("口令") || rest.starts_with("密钥");
    if (!startsWithName) return;
    const size_t mark = skipSpace(text_, at_ + Text("密码").size());
    for (const Text colon : {"：", ":", "="}) {
      if (!text_.substr(mark).starts_with(colon)) continue;
      const size_t start = skipSpace(text_, mark + colon.size());
      size_t end = start;
      const auto continuesWord = [](char c) { return isAscii(c) && !isSpace(c); };
      while (end < text_.size() && continuesWord(text_[end])) ++end;
      if (end - start >= kShortestGuessedPassword) take({start, end});
      return;
    }
  }

  void take(Secret secret) {
    found_.push_back(secret);
    at_ = std::max(at_, secret.end);
  }

  Text text_;
  Wording wording_;
  Secrets& found_;
  size_t at_ = 0;
  Text name_;
  Text previous_;     ///< the name before `name_`
  char lead_ = '\0';  ///< the byte before `name_`
  bool inQuery_ = false;
  bool inJdbcUrl_ = false;
  bool identified_ = false;             ///< the word IDENTIFIED has come
  size_t setsVariableAt_ = Text::npos;  ///< where the name after the last SET starts
  bool setsWithoutEquals_ = false;      ///< it is gsql's `\set`
};

}  // namespace

void findNamedValues(Text text, Wording wording, Secrets& found) {
  Finder(text, wording, found).run();
}

}  // namespace ddlport::secrets
