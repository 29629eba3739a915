// Cuts a script into statements and says what kind each is, without parsing any.
#pragma once

#include <cstdint>
#include <vector>

#include "ddlport/options.h"
#include "model/type.h"
#include "scan/scanner.h"

namespace ddlport {

struct Syntax;

enum class StatementKind : std::uint8_t {
  // Parsed.
  Table,
  DataStep,
  Alter,
  Comment,
  Drop,
  Schema,
  Server,
  UserType,
  Use,
  /// Gives a variable or a setting its value.
  Set,
  /// Skipped with a warning; with a note; without a word.
  Other,
  Setting,
  Silent,
  Title,
  /// Runs another script.
  Include,
  /// Stands for something that is no SQL; see omissions.h.
  Omitted,
  Garbage,
  Unclosed,
};

struct Statement {
  std::uint32_t lead = 0;  ///< where the comments above it start
  Span span;               ///< without its terminator; of an `Unclosed`, from the opener on
  std::uint32_t tail = 0;  ///< past the terminator, and a comment on that line
  StatementKind kind = StatementKind::Garbage;
  Dialect dialect = Dialect::Hive;  ///< the script's, unless it is passed through to another engine
  bool escaping = false;            ///< DWS's standard_conforming_strings is off
  bool embedded = false;            ///< part of the CREATE SCHEMA before it
};

/// What a statement's first word says about it.
enum class Verb : std::uint8_t {
  None,
  Create,
  Replace,
  Alter,
  Comment,
  Drop,
  Use,
  Set,
  Other,
  Setting,
  Silent,
};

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
std::vector<Statement> splitScript(const Syntax& syntax, Text text, unsigned threads);

/// Whether the comment is a notebook's line between two cells.
inline bool isCellBreak(Text comment) { return comment.starts_with("-- COMMAND ----------"); }

}  // namespace ddlport
