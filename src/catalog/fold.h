// Applies an ALTER TABLE or COMMENT ON to the table as it was written.
#pragma once

#include "diagnostics/reporter.h"
#include "model/statement.h"

namespace ddlport {

class Folder {
 public:
  Folder(Table& table, Arena& arena, Reporter& report)
      : table_(table), arena_(arena), report_(report) {}

  void apply(const Change& change);
  /// From now on, the table may have partitions, which keep the settings that they were made with.
  void notePartitions() { partitionsAdded_ = true; }

 private:
  void on(const change::Rename& rename);
  void on(const change::AddColumn& add);
  void on(const change::ReplaceColumns& replace);
  void on(const change::DropColumn& drop);
  void on(const change::EditColumn& edit);
  void on(const change::AddConstraint& add);
  void on(const change::DropConstraint& drop);
  void on(const change::SetComment& set);
  void on(const change::SetProperties& set);
  void on(const change::SetStorage& set);
  void on(const change::SetBuckets& set);
  void on(const change::SetSpread& set);
  void on(const change::AddRange& add);
  void on(const change::TouchPartition& touch);
  void on(const change::Unmodelled& other);

  /// The column's position; npos, with a warning, if the table has none of that name.
  size_t find(const Name& name);
  void move(size_t position, const Placement& place);
  [[nodiscard]] bool isSameColumn(Text a, Text b) const;
  [[nodiscard]] bool refersTo(const ast::Fragment& sql, Text column) const;
  /// Drops each CHECK, GENERATED and other clause that refers to a column that goes.
  void dropMentions(Text column);
  void renameMentions(Text old, const Name& name);
  void noteRename(const Column& old);
  void leavePartitionsBehind();
  void skip(Text why);

  Table& table_;
  Arena& arena_;
  Reporter& report_;
  Span span_;
  std::optional<ColumnIndex> index_;
  size_t lookups_ = 0;  ///< since the columns last changed
  bool partitionsAdded_ = false;
};

}  // namespace ddlport
