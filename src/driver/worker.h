// Converts statements of one script into a batch. Its work is spread over three files: worker.cpp
// (each kind of statement), worker_tables.cpp (CREATE and DROP) and worker_changes.cpp (ALTER,
// COMMENT ON, schemas and types on their own).
#pragma once

#include <atomic>

#include "catalog/loader.h"
#include "driver/batch.h"
#include "driver/print_order.h"

namespace ddlport {

/// What all the workers of a run share.
struct Run {
  const Settings& settings;
  Catalog& catalog;
  Extension* extension;
  /// One for each of `Options::tables`.
  std::vector<std::atomic<bool>> rulesUsed;
  PrintOrder printOrder;
};

class Worker {
 public:
  Worker(Run& run, const Script& script, Parser& parser, Batch& batch);

  void convert(Script::Index first, Script::Index end);

 private:
  using Index = Script::Index;

  /// A table after all its passes. A DROP asks for it before its CREATE does.
  struct Converted {
    Index statement = Script::kNone;
    bool selected = true;
    bool keepsFiles = false;  ///< DROP would, at the source
    Code skipped = Code::None;
    TableName name;
    std::optional<Table> table;  ///< the target's; nothing after an error
    std::vector<Column> sourceColumns;
    std::vector<Finding> findings;
    std::vector<Loader::UnreadChange> unread;
    Turn turn;
    Policy policy;
    TableRule rule;  ///< `table` may point into it
    Text serverRoot;
    bool exports = false;
    std::unique_ptr<Attachment> attachment;
  };

  void statement(Index index);
  void skip(Index index);
  void omitted(Index index);
  void garbage(Index index);
  /// Whether the statement may be the rest of a value in the one before it.
  [[nodiscard]] bool continuesUnparsedLine(Index index) const;

  void table(Index index);
  Converted& converted(Index index);
  void convertTable(Table& table, Converted& result, Reporter& report);
  /// The changes that the table is converted with: for `migrate`, those of all the inputs.
  std::span<const Place> changesOf(Index definition);
  /// Finds the table's turn, and binds its foreign keys to what is printed before it.
  void settleTurn(Table& table, Converted& result, Reporter& report);
  void describe(const Converted& result, Record& record, size_t sqlStart);
  void drop(Index index);
  void dropOne(Index index, TableName name, const Drop& drop, Text remarks);
  /// Why a DROP of the table must not be written; empty if it may.
  [[nodiscard]] Text whyNotDrop(const Converted& result) const;

  void alter(Index index);
  /// Whether any of them is written.
  bool writeChanges(const Alter& alter, Index index);
  void schema(Index index);
  void userType(Index index);

  Job job(Dialect from, const TableRule& rule, Reporter& report);
  [[nodiscard]] Claim claimOf(const TableName& source, Dialect dialect,
                              const TableName& target) const;
  /// Reports nothing, as the table's CREATE has said all there is to say about its name.
  TableName targetNameOf(TableName name, Dialect dialect);
  [[nodiscard]] Span firstWord(const Statement& statement) const;
  /// Ends the statement's output, and files `report_`'s findings with it.
  Record& finish(Index index, Span place, const Policy& policy, Code skipped = Code::None);

  Run& run_;
  const Options& options_;
  const Script& script_;
  Index current_ = 0;  ///< the statement that is being converted
  Parser& parser_;
  Batch& batch_;
  Arena& arena_;
  Reporter report_;
  Loader loader_;
  ScriptSurroundings surroundings_;
  Source::Cursor cursor_;
  const Printer* printer_;  ///< null without a target
  bool writesSql_;          ///< there is a target, and it is not the JSON model
  Converted last_;
};

}  // namespace ddlport
