// Cuts a script into statements and says what kind each is, without parsing any.
#pragma once

#include <cstdint>
#include <vector>

#include "dialect/syntax.h"

namespace ddlport {

class Splitter {
 public:
  Splitter(const Syntax& syntax, Text text, size_t at);

  /// Appends the statements that start before `limit`.
  void splitUntil(size_t limit, std::vector<Statement>& statements);
  /// Whether a new splitter that starts at `at` would go on as this one does.
  [[nodiscard]] bool isFreshAt(size_t at) const {
    return scanner.at == at && !escaping && !inSchema_ && !atTop_ && bodiesUnclosed == 0 &&
           !scanner.sawUnclosedQuote();
  }

  // What a dialect's `readBlock` works with.
  [[nodiscard]] Text text() const { return text_; }
  /// For looking ahead.
  [[nodiscard]] Scanner scannerAt(size_t at) const;
  /// Reads to the statement's `;`, or to what stands for a missing one.
  void readToTerminator(Statement& statement);
  /// Ends the statement at `end`, and goes on at `resume`.
  void endAt(Statement& statement, size_t end, size_t resume);
  /// The start of the next line at or after `from` that begins with CREATE; else the text's end.
  [[nodiscard]] size_t nextCreateLine(size_t from) const;
  [[nodiscard]] size_t lineEnd(size_t from) const;
  /// The kind of the statement that starts at `at`, in any dialect.
  static StatementKind kindAt(const Syntax& syntax, Text text, size_t at);

  Scanner scanner;
  bool escaping = false;
  /// The dialect's search for the line that ends a block has run to the end of the text in vain.
  bool searchFailed = false;
  /// How often `readBody` has.
  int bodiesUnclosed = 0;

 private:
  bool findStart(Statement& statement, Lexeme& first);
  void read(Statement& statement, const Lexeme& first);
  bool readTitle(Statement& statement, Verb verb, StatementKind kind);
  void readLineCommand(Statement& statement);
  bool readPlainLine(Statement& statement);
  [[nodiscard]] Lexeme clientOutputAt(size_t at) const;
  [[nodiscard]] bool startsNextStatement(const Statement& statement, const Lexeme& create,
                                         int depth) const;
  [[nodiscard]] bool followsWithoutSemicolon(const Statement& statement, size_t at) const;
  [[nodiscard]] bool runsAway(const Lexeme& quoted) const;
  void recoverFrom(Statement& statement, const Lexeme& opener);

  const Syntax& syntax_;
  Text text_;
  bool atTop_;
  bool inSchema_ = false;
};

/// Splits a whole script, a large one on several threads.
std::vector<Statement> splitScript(const Syntax& syntax, Text text, std::uint32_t input,
                                   unsigned threads);

}  // namespace ddlport
