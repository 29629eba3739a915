// Writes the changes of one ALTER or COMMENT that is not folded, as statements of the target.
#pragma once

#include "catalog/loader.h"

namespace ddlport {

class ChangeWriter {
 public:
  /// `job` has no rule of its own, and takes the findings. `table` is null if no input makes it.
  ChangeWriter(const Job& job, const TableName& name, const Life* table, Place place,
               Loader& loader);

  /// False, with a finding, if the change is skipped. Calls come in the statement's order.
  bool write(const Change& change, std::string& out);

 private:
  /// A table after all its passes.
  struct Target {
    Table table;
    std::vector<Text> sourceNames;  ///< of the columns, by their `origin`
    std::vector<Finding> findings;

    [[nodiscard]] const Column* column(Text sourceName) const;
  };

  /// Nothing if it fails, or is only exported.
  std::optional<Target> convert(Table table, TableKind kind);
  Job jobFor(const TableRule& rule, TableKind kind, Reporter& report) const;
  /// Finds out what the table is before the statement, and what it became in the target.
  void lookUpTable();
  /// These return why the change is skipped; empty if it is not.
  std::string print(const Change& change, std::string& out);
  std::string mapParts(Alteration& alteration);
  static std::string takeColumns(Alteration& alteration, std::span<const Column> sourceColumns,
                                 const Target& before, const Target& after);
  void reportNewLosses(const Target& before, const Target& after, Span span);

  const Job& job_;
  TableName name_;
  const Life* life_;
  Place place_;
  Loader& loader_;
  TableRule rule_;
  TableKind kind_;
  bool lookedUp_ = false;
  std::optional<Table> source_;  ///< as the changes so far leave it
};

}  // namespace ddlport
