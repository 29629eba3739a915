// Runs a lexer grammar's table over bytes.
#pragma once

#include <scan_tables.h>

#include <array>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include "base/text.h"

namespace ddlport {

struct Lexeme {
  tok::Type type = tok::NONE;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The longest token at `at`; of type NONE if there is none.
inline Lexeme longestMatch(const ScanState* states, Text text, size_t at) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(text.data());
  const size_t size = text.size();
  Lexeme found{tok::NONE, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at)};
  for (unsigned state = 1; at < size;) {
    state = states[state].next[bytes[at++]];
    if (state == 0) break;
    const ScanState& row = states[state];
    while (at < size && row.next[bytes[at]] == state) ++at;
    if (row.token != tok::NONE) {
      found.type = row.token;
      found.end = static_cast<std::uint32_t>(at);
    }
  }
  return found;
}

/// Adds what no finite table can do: nested comments, which come as one COMMENT_OPEN, and dollar
/// quotes, which come as a STRING. Whatever is never closed is an OPEN_QUOTE.
class Scanner {
 public:
  Scanner(const ScanState* states, Text text, size_t at, bool nestedComments)
      : states(states), at(at), text_(text), nestedComments_(nestedComments) {}

  Lexeme next() {
    if (unclosedQuotes_ && at < text_.size()) return nextAfterUnclosedQuote();
    return finish(longestMatch(states, text_, at));
  }

  /// The next lexeme that is no blank or comment.
  Lexeme nextSolid();

  [[nodiscard]] Text textOf(const Lexeme& lexeme) const {
    return {text_.data() + lexeme.begin, lexeme.end - lexeme.begin};
  }

  [[nodiscard]] bool sawUnclosedQuote() const { return unclosedQuotes_; }

  const ScanState* states;
  size_t at;

 private:
  Lexeme finish(Lexeme lexeme) {
    if (lexeme.type == tok::COMMENT_OPEN || lexeme.type == tok::DOLLAR_OPEN || lexeme.type == tok::OPEN_QUOTE) {
      close(lexeme);
    }
    at = lexeme.end;
    return lexeme;
  }

  void close(Lexeme& opener);
  size_t commentEnd(size_t open);
  size_t dollarEnd(const Lexeme& opener);
  Lexeme nextAfterUnclosedQuote();

  Text text_;
  bool nestedComments_;
  // What failed searches have shown, so that many unclosed openers cost one pass, not one each.
  bool unclosedQuotes_ = false;
  std::array<bool, 128> neverClosed_{};
  std::unordered_set<size_t> unclosedComments_;
  std::unordered_map<Text, size_t> lastDollarTags_;
};

inline bool isComment(tok::Type type) { return type == tok::LINE_COMMENT || type == tok::COMMENT_OPEN; }
inline bool isBlank(tok::Type type) { return type == tok::BLANK || type == tok::NEWLINE; }

}  // namespace ddlport
