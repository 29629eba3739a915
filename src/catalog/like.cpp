#include "catalog/like.h"

#include <algorithm>

#include "dialects/dialect.h"

namespace ddlport {
namespace {

/// Hive and Spark copy the layout and format, but not the location, properties or constraints.
void copyLakeParts(Table& source, Table& table) {
  Storage& own = table.storage;
  Storage& theirs = source.storage;
  for (Column& column : source.columns) {
    if (table.dialect != Dialect::Hive) continue;
    column.notNull = NotNull::No;
    column.defaultValue = nullptr;
  }
  if (table.partitionKeys.empty()) {
    table.partitionKeys = source.partitionKeys;
    table.partitionSpan = source.partitionSpan;
  }
  table.buckets = source.buckets;
  if (!own.provider.empty() || !own.storedAs.empty() || !own.inputFormat.empty() ||
      !own.handler.empty())
    return;
  if (!own.delimited && own.serde.empty()) {
    own.delimited = theirs.delimited;
    own.serde = theirs.serde;
    own.serdeProperties = theirs.serdeProperties;
    own.provider = theirs.provider;
    own.options = theirs.options;
    own.options.take("path");
    own.handler = theirs.handler;
  }
  own.storedAs = theirs.storedAs;
  own.inputFormat = theirs.inputFormat;
  own.outputFormat = theirs.outputFormat;
  own.span = theirs.span;
}

/// DWS copies names, types and NOT NULL, and whatever else the LIKE includes.
void copyWarehouseParts(Table& source, const Like& like, Table& table) {
  for (Column& column : source.columns) {
    if (!like.includes("DEFAULTS")) column.defaultValue = nullptr;
    if (!like.includes("DEFAULTS") && contains(column.type.spelling, "serial")) {
      column.type.spelling = {};
      column.notNull = NotNull::Enforced;
    }
    if (!like.includes("COMMENTS")) column.comment = {};
    const Constraint* key = source.primaryKey();
    if (key != nullptr &&
        std::ranges::find(key->columns, column.name.text, &Name::text) != key->columns.end())
      column.notNull = NotNull::Enforced;
  }
  if (table.external) return;
  for (const Constraint& constraint : source.constraints) {
    const bool check = constraint.kind == Constraint::Kind::Check;
    if (constraint.kind != Constraint::Kind::ForeignKey &&
        like.includes(check ? "CONSTRAINTS" : "INDEXES")) {
      // A name belongs to one table's constraint, and index parameters are not copied.
      Constraint& copy = table.constraints.emplace_back(constraint);
      copy.name = {};
      copy.after = {};
    }
  }
  if (like.includes("RELOPTIONS") && table.properties.empty()) table.properties = source.properties;
  if (like.includes("DISTRIBUTION") && !table.spread) table.spread = source.spread;
  if (like.includes("PARTITION") && !table.ranges) table.ranges = source.ranges;
}

}  // namespace

void expandLike(Table& table, size_t likeNumber, Table source) {
  const auto like = table.likes.begin() + static_cast<std::ptrdiff_t>(likeNumber);
  if (isLake(table.dialect)) copyLakeParts(source, table);
  if (table.dialect == Dialect::Dws) copyWarehouseParts(source, *like, table);
  table.columns.insert(table.columns.begin() + static_cast<std::ptrdiff_t>(like->position),
                       source.columns.begin(), source.columns.end());
  for (auto later = like + 1; later != table.likes.end(); ++later)
    later->position += source.columns.size();
  table.likes.erase(like);
}

}  // namespace ddlport
