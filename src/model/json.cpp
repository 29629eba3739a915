#include "model/json.h"

#include <algorithm>

#include "base/json.h"

namespace ddlport {
namespace {

// The model leaves out a member that is empty, false or absent. So do all the `add` functions.

void addText(JsonWriter& json, Text key, Text value) {
  if (!value.empty()) json.key(key).string(value);
}

void addFlag(JsonWriter& json, Text key, bool value) {
  if (value) json.key(key).boolean(true);
}

/// A negative number is absent.
void addNumber(JsonWriter& json, Text key, int value) {
  if (value >= 0) json.key(key).number(value);
}

/// A mark of a text file may be one byte beyond ASCII, which is given as that code point.
void addMark(JsonWriter& json, Text key, Text bytes) {
  if (bytes.size() != 1) {
    addText(json, key, bytes);
    return;
  }
  std::string character;
  appendCodePoint(character, static_cast<unsigned char>(bytes[0]));
  addText(json, key, character);
}

/// `write(json, item)` writes one item.
template <class Items, class Write>
void addList(JsonWriter& json, Text key, const Items& items, Write write) {
  if (items.empty()) return;
  json.key(key).beginArray();
  for (const auto& item : items) write(json, item);
  json.endArray();
}

void addProperties(JsonWriter& json, Text key, const Properties& properties) {
  if (properties.empty()) return;
  json.key(key).beginObject();
  for (const Property& property : properties) json.escapedKey(property.key).string(property.value);
  json.endObject();
}

/// What the model calls the type's size.
Text sizeKey(const Type& type) {
  if (type.isText()) return "length";
  if (type.is(TypeKind::SasNumber)) return "width";
  return "precision";
}

Text valueKindName(Value::Kind kind) {
  switch (kind) {
    case Value::Kind::Null:
      return "null";
    case Value::Kind::Number:
      return "number";
    case Value::Kind::String:
      return "string";
    case Value::Kind::Boolean:
      return "boolean";
    case Value::Kind::Today:
      return "current_date";
    case Value::Kind::Now:
      return "current_timestamp";
    case Value::Kind::User:
      return "current_user";
    case Value::Kind::Other:
      return "expression";
  }
  return {};
}

/// Empty for the default, which is left out.
Text notNullName(NotNull notNull) {
  switch (notNull) {
    case NotNull::Informational:
      return "informational";
    case NotNull::Enforced:
      return "enforced";
    case NotNull::No:
      break;
  }
  return {};
}

/// Empty for the default, which is left out.
Text accessName(StorageClauses::Access access) {
  switch (access) {
    case StorageClauses::Access::Write:
      return "write";
    case StorageClauses::Access::ReadWrite:
      return "read_write";
    case StorageClauses::Access::Read:
      break;
  }
  return {};
}

Text methodName(Distribution::Method method) {
  switch (method) {
    case Distribution::Method::Hash:
      return "hash";
    case Distribution::Method::Replication:
      return "replication";
    case Distribution::Method::RoundRobin:
      return "roundrobin";
  }
  return {};
}

void writeName(JsonWriter& json, const Name& name) { json.string(name.text); }

void writeField(JsonWriter& json, const Field& field);

void writeType(JsonWriter& json, const Type& type) {
  json.beginObject();
  json.key("kind").word(kindName(type.kind));
  addNumber(json, sizeKey(type), type.size);
  addNumber(json, "scale", type.scale);
  if (type.is(TypeKind::Interval, TypeKind::Other, TypeKind::Unknown))
    addText(json, "spelling", type.spelling);
  addList(json, "members", type.members, writeField);
  json.endObject();
}

void writeField(JsonWriter& json, const Field& field) {
  json.beginObject();
  addText(json, "name", field.name);
  writeType(json.key("type"), field.type);
  addFlag(json, "not_null", field.notNull);
  addText(json, "comment", field.comment);
  json.endObject();
}

void writeValue(JsonWriter& json, const Value& value) {
  json.beginObject();
  json.key("kind").word(valueKindName(value.kind));
  json.key("text").string(value.text);
  json.endObject();
}

/// In the order in which the SQL printers give them.
std::vector<Clause> clausesOf(const Column& column) {
  std::vector<Clause> clauses;
  for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next)
    clauses.push_back(*clause);
  std::ranges::stable_sort(clauses, {}, &Clause::kind);
  return clauses;
}

void writeColumnClause(JsonWriter& json, const Clause& clause) {
  // SERIAL is written as a type, so it is the one clause without SQL of its own.
  json.string(clause.sql.empty() ? "SERIAL" : clause.sql.text);
}

void writeColumn(JsonWriter& json, const Column& column) {
  json.beginObject();
  addText(json, "name", column.name.text);
  writeType(json.key("type"), column.type);
  addText(json, "not_null", notNullName(column.notNull));
  if (column.defaultValue != nullptr) writeValue(json.key("default"), *column.defaultValue);
  addText(json, "comment", column.comment);
  addText(json, "sas_format", column.format);
  addFlag(json, "partition", column.partition);
  addList(json, "clauses", clausesOf(column), writeColumnClause);
  json.endObject();
}

void writeConstraint(JsonWriter& json, const Constraint& constraint) {
  json.beginObject();
  addText(json, "kind", lower(constraintTitle(constraint.kind)));
  addText(json, "name", constraint.name.text);
  addList(json, "columns", constraint.columns, writeName);
  addText(json, "references", constraint.parent.display());
  addList(json, "referenced_columns", constraint.parentColumns, writeName);
  addText(json, "check", constraint.check.text);
  addFlag(json, "enforced", constraint.enforced);
  json.endObject();
}

void writeTextLayout(JsonWriter& json, const TextLayout& layout) {
  json.beginObject();
  addMark(json, "delimiter", layout.delimiter);
  addMark(json, "escape", layout.escape);
  addMark(json, "quote", layout.quote);
  addMark(json, "item_delimiter", layout.itemDelimiter);
  addMark(json, "key_delimiter", layout.keyDelimiter);
  // The empty string is a null marker too.
  if (layout.nullMarker) json.key("null").string(*layout.nullMarker);
  addText(json, "encoding", layout.encoding);
  if (layout.headerLines > 0) json.key("header_lines").number(layout.headerLines);
  if (layout.footerLines > 0) json.key("footer_lines").number(layout.footerLines);
  json.endObject();
}

void writeStorage(JsonWriter& json, const StorageClauses& storage, const Files& files) {
  json.beginObject();
  if (files.format != Format::Unstated) addText(json, "format", formatName(files.format));
  addFlag(json, "acid", files.acid);
  addText(json, "location", storage.location);
  if (!files.text.delimiter.empty()) writeTextLayout(json.key("text"), files.text);
  // For any other format, its name says all that these do.
  if (files.format == Format::Other || files.format == Format::Regex) {
    addText(json, "provider", storage.provider);
    addText(json, "handler", storage.handler);
    addText(json, "serde", storage.serde);
    addText(json, "input_format", storage.inputFormat);
    addProperties(json, "serde_properties", storage.serdeProperties);
  }
  addText(json, "server", storage.server.text);
  addText(json, "access", accessName(storage.access));
  addProperties(json, "options", storage.options);
  json.endObject();
}

void writePartitionKey(JsonWriter& json, const PartitionKey& key) {
  json.beginObject();
  addText(json, "column", key.column.text);
  addText(json, "transform", key.transform);
  addText(json, "argument", key.argument);
  json.endObject();
}

void writeSortKey(JsonWriter& json, const SortKey& key) {
  json.string(cat(key.column.text, key.descending ? " desc" : ""));
}

void writeBuckets(JsonWriter& json, const Bucketing& buckets) {
  json.beginObject();
  addList(json, "columns", buckets.columns, writeName);
  addNumber(json, "count", buckets.count);
  addList(json, "sort", buckets.sort, writeSortKey);
  json.endObject();
}

void writeDistribution(JsonWriter& json, const Spread& spread) {
  json.beginObject();
  json.key("method").word(methodName(spread.method));
  addList(json, "columns", spread.columns, writeName);
  json.endObject();
}

void writePartition(JsonWriter& json, const RangePartition& partition) {
  json.string(partition.sql);
}

void writePartitioning(JsonWriter& json, const Ranges& ranges) {
  json.beginObject();
  addText(json, "method", lower(ranges.method));
  addList(json, "columns", ranges.columns, writeName);
  addList(json, "partitions", ranges.partitions, writePartition);
  json.endObject();
}

void writeLike(JsonWriter& json, const Like& like) { json.string(like.source.display()); }

void writeTableClause(JsonWriter& json, const Clause& clause) { json.string(clause.sql.text); }

void writeTable(JsonWriter& json, const TableDefinition& table) {
  json.beginObject();
  addText(json, "dialect", dialectName(table.dialect));
  addText(json, "catalog", table.name.catalog.text);
  addText(json, "database", table.name.schema.text);
  addText(json, "name", table.name.table.text);
  addFlag(json, "external", table.external);
  addFlag(json, "temporary", table.temporary);
  addText(json, "comment", table.comment);
  addList(json, "like", table.likes, writeLike);
  addList(json, "columns", table.columns, writeColumn);
  addList(json, "constraints", table.constraints, writeConstraint);
  addList(json, "partition_keys", table.partitionKeys, writePartitionKey);
  if (table.buckets) writeBuckets(json.key("buckets"), *table.buckets);
  if (table.spread) writeDistribution(json.key("distribution"), *table.spread);
  if (table.ranges) writePartitioning(json.key("partitioning"), *table.ranges);
  writeStorage(json.key("storage"), table.storage, table.files);
  addProperties(json, "properties", table.properties);
  addList(json, "clauses", table.clauses, writeTableClause);
  json.endObject();
}

}  // namespace

void appendAsJson(std::string& out, const TableDefinition& table) {
  JsonWriter json(out);
  writeTable(json, table);
}

}  // namespace ddlport
