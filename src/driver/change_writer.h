// Writes the changes of one ALTER or COMMENT that is not folded, as statements of the target.
#pragma once

#include "driver/worker.h"

namespace ddlport {

/// Where the table is known, it is planned before and after each change, and the statement that is
/// written takes its names and types from those plans.
class ChangeWriter {
 public:
  ChangeWriter(Worker& worker, const TableName& name, Script::Index index);

  /// False, with a finding, if the change is skipped. Calls come in the statement's order.
  bool write(const Change& change);

 private:
  /// The table in one state, and what that becomes in the target.
  struct Planned {
    TableDefinition source;
    TablePlan target;

    /// The target's column; null if there is none.
    [[nodiscard]] const Column* column(const Name& sourceName) const;
  };

  /// Finds out what the table is before the statement, and which kind it became in the target.
  void lookUpTable();
  /// Nothing if it fails, or is only exported.
  std::optional<Planned> plan(const DeclaredTable& table);

  // These return why the change is skipped; empty if it is not.
  std::string print(const Change& change);
  Text takeFromPlans(Alteration& alteration, const Alteration::Action& inSource) const;

  /// Gives the action the target's names, types and comments, and reports what that loses.
  void lower(Alteration::Action& action, Span span);
  std::vector<Column> lowerColumns(std::vector<Column> columns);
  void lowerComment(Text& comment, Span span, size_t limit);
  void reportNewLosses(Span span);

  Worker& worker_;
  TableName name_;
  Place place_;
  Dialect from_;
  const TableLife* life_;  ///< null if no input makes the table
  TableRule rule_;
  LoweringRequest request_;
  bool lookedUp_ = false;
  std::optional<DeclaredTable> table_;  ///< as the changes so far leave it
  // Of the change at hand.
  std::optional<Planned> before_;
  std::optional<Planned> after_;
};

}  // namespace ddlport
