// One input: its statements, the session that they run in, and which of them belong together.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "catalog/current_database.h"
#include "parse/parser.h"

namespace ddlport {

/// Stands for a table's name, however the dialect lets it be written.
std::uint64_t tableKey(const TableName& name, Dialect dialect);

/// What a script says about things other than tables.
struct Declarations {
  std::map<std::string, std::string, std::less<>> serverRoots;
  std::map<std::string, std::string, std::less<>> schemaLocations;
  /// Each user type's name in lower case, with the schemas that have one; "" if none was named.
  std::map<std::string, std::set<std::string>, std::less<>> types;
};

class Script {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNone = ~Index{0};

  /// A name starts to mean `definition` at statement `at`; `kNone` after a DROP or RENAME.
  struct Event {
    Index at;
    Index definition;
  };

  Script(const std::string& name, Bytes bytes, const Options& options, unsigned threads);

  [[nodiscard]] ReadContext context(Arena& arena, Reporter& report) const {
    return {source.text(), variables_, options_, arena, report};
  }

  /// Gives a name without a database the one that is current at the statement.
  void qualify(TableName& name, const Statement& statement) const;

  /// Reports a name that `qualify` could not complete, because the USE before it was refused.
  void checkDatabase(const TableName& name, Reporter& report) const;
  /// Whether a statement between the two may have added rows, and so partitions, to the table.
  [[nodiscard]] bool mayLoadBetween(Index after, Index before, Text table) const;

  /// Whether the ALTER or COMMENT is folded into a table made earlier.
  [[nodiscard]] bool isFolded(Index statement) const {
    return !links_.empty() && links_[statement].folded;
  }
  /// The next statement that is folded into the same table.
  [[nodiscard]] Index nextFolded(Index statement) const {
    return links_.empty() ? kNone : links_[statement].next;
  }

  /// The history of each name. Worked out on first use, unless the script changes tables.
  [[nodiscard]] const std::unordered_map<std::uint64_t, std::vector<Event>>& histories() const;
  [[nodiscard]] std::span<const Event> history(std::uint64_t key) const;
  /// The last event before the statement; null if there is none.
  [[nodiscard]] const Event* eventBefore(std::uint64_t key, Index statement) const;

  /// The statement whose text, comments included, holds the offset.
  [[nodiscard]] const Statement& statementAt(size_t offset) const;

  const Source source;
  const std::vector<Statement> statements;
  Declarations declarations;

 private:
  struct Link {
    Index next = kNone;
    Index last = kNone;  ///< of a definition: the last statement folded into it so far
    bool folded = false;
  };

  void runSession(unsigned threads);
  void applySetting(const Statement& statement, Parser& parser);
  void followSession(const Statement& statement);
  void declareType(const Statement& statement);
  void setVariable(const Statement& statement);
  void linkStatements(unsigned threads) const;

  const Options& options_;
  Variables variables_;
  Arena arena_;
  CurrentDatabase databases_;
  std::vector<Index> loads_;  ///< the skipped statements that add rows or partitions
  mutable std::once_flag linked_;
  mutable std::vector<Link> links_;
  mutable std::unordered_map<std::uint64_t, std::vector<Event>> histories_;
};

/// The variable that a SET statement gives a value, and that value. Nothing for another setting.
std::optional<std::pair<Text, Text>> assignmentIn(Text sql);

}  // namespace ddlport
