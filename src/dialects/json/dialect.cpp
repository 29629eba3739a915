// `-t json`: the source table as it was read, one object a line. docs/formats.md describes it.
#include "dialects/dialect.h"

#include <algorithm>

#include "passes/passes.h"

namespace ddlport {
namespace {

/// Writes one object. A member that is empty, false or absent is left out.
class Object {
 public:
  explicit Object(std::string& out) : out_(out) { out.push_back('{'); }
  ~Object() { out_.push_back('}'); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  std::string& key(Text name) {
    append(out_, std::exchange(first_, false) ? "\"" : ",\"", name, "\":");
    return out_;
  }

  void text(Text name, Text value) {
    if (!value.empty()) appendJson(key(name), value);
  }

  /// A delimiter beyond ASCII is one byte, which is given as that code point.
  void bytes(Text name, Text value) {
    std::string character;
    if (value.size() == 1) appendCodePoint(character, static_cast<unsigned char>(value[0]));
    text(name, value.size() == 1 ? character : value);
  }

  void number(Text name, int value, int least = 0) {
    if (value >= least) append(key(name), value);
  }

  void flag(Text name, bool value) {
    if (value) key(name).append("true");
  }

  template <class Items, class Write>
  void list(Text name, const Items& items, Write write) {
    if (items.empty()) return;
    key(name).push_back('[');
    appendEach(out_, items, ",", write);
    out_.push_back(']');
  }

  void names(Text name, const std::vector<Name>& items) {
    list(name, items, [&](const Name& item) { appendJson(out_, item.text); });
  }

  void properties(Text name, const Properties& items) {
    if (items.empty()) return;
    key(name).push_back('{');
    appendEach(out_, items, ",", [&](const Property& item) {
      appendJson(out_, item.key);
      out_.push_back(':');
      appendJson(out_, item.value);
    });
    out_.push_back('}');
  }

 private:
  std::string& out_;
  bool first_ = true;
};

void writeType(std::string& out, const Type& type) {
  Object json(out);
  append(json.key("kind"), '"', kindName(type.kind), '"');
  json.number(type.isText()                  ? "length"
              : type.is(TypeKind::SasNumber) ? "width"
                                             : "precision",
              type.size);
  json.number("scale", type.scale);
  if (type.is(TypeKind::Interval, TypeKind::Other, TypeKind::Unknown))
    json.text("spelling", type.spelling);
  json.list("members", type.members, [&](const Field& field) {
    Object member(out);
    member.text("name", field.name);
    writeType(member.key("type"), field.type);
    member.flag("not_null", field.notNull);
    member.text("comment", field.comment);
  });
}

void writeColumn(std::string& out, const Column& column) {
  constexpr std::array<Text, 8> kValues{"null",         "number",       "string",
                                        "boolean",      "current_date", "current_timestamp",
                                        "current_user", "expression"};
  Object json(out);
  json.text("name", column.name.text);
  writeType(json.key("type"), column.type);
  json.text("not_null", column.notNull == NotNull::No         ? ""
                        : column.notNull == NotNull::Enforced ? "enforced"
                                                              : "informational");
  if (const Value* value = column.defaultValue) {
    Object given(json.key("default"));
    given.text("kind", kValues[static_cast<size_t>(value->kind)]);
    appendJson(given.key("text"), value->text);
  }
  json.text("comment", column.comment);
  json.text("sas_format", column.format);
  json.flag("partition", column.partition);
  std::vector<Clause> clauses;
  for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next)
    clauses.push_back(*clause);
  std::ranges::stable_sort(clauses, {}, &Clause::kind);
  json.list("clauses", clauses, [&](const Clause& clause) {
    appendJson(out, clause.sql.empty() ? "SERIAL" : clause.sql.text);
  });
}

void writeStorage(std::string& out, const Storage& storage) {
  Object json(out);
  if (storage.format != Format::Unstated) json.text("format", formatName(storage.format));
  json.flag("acid", storage.acid);
  json.text("location", storage.location);
  if (const TextLayout& layout = storage.text; !layout.delimiter.empty()) {
    Object text(json.key("text"));
    text.bytes("delimiter", layout.delimiter);
    text.bytes("escape", layout.escape);
    text.bytes("quote", layout.quote);
    text.bytes("item_delimiter", layout.itemDelimiter);
    text.bytes("key_delimiter", layout.keyDelimiter);
    if (layout.nullMarker) appendJson(text.key("null"), *layout.nullMarker);
    text.text("encoding", layout.encoding);
    text.number("header_lines", layout.headerLines, 1);
    text.number("footer_lines", layout.footerLines, 1);
  }
  if (storage.format == Format::Other || storage.format == Format::Regex) {
    json.text("provider", storage.provider);
    json.text("handler", storage.handler);
    json.text("serde", storage.serde);
    json.text("input_format", storage.inputFormat);
    json.properties("serde_properties", storage.serdeProperties);
  }
  json.text("server", storage.server.text);
  json.text("access", storage.access == Storage::Access::Read    ? ""
                      : storage.access == Storage::Access::Write ? "write"
                                                                 : "read_write");
  json.properties("options", storage.options);
}

void writeLayout(Object& json, std::string& out, const Table& table) {
  json.list("partition_keys", table.partitionKeys, [&](const PartitionKey& key) {
    Object each(out);
    each.text("column", key.column.text);
    each.text("transform", key.transform);
    each.text("argument", key.argument);
  });
  if (table.buckets) {
    Object buckets(json.key("buckets"));
    buckets.names("columns", table.buckets->columns);
    buckets.number("count", table.buckets->count);
    buckets.list("sort", table.buckets->sort, [&](const auto& key) {
      appendJson(out, cat(key.first.text, key.second ? " desc" : ""));
    });
  }
  if (table.spread) {
    constexpr std::array<Text, 3> kMethods{"hash", "replication", "roundrobin"};
    Object spread(json.key("distribution"));
    spread.text("method", kMethods[static_cast<size_t>(table.spread->method)]);
    spread.names("columns", table.spread->columns);
  }
  if (!table.ranges) return;
  Object ranges(json.key("partitioning"));
  ranges.text("method", lower(table.ranges->method));
  ranges.names("columns", table.ranges->columns);
  ranges.list("partitions", table.ranges->partitions,
              [&](const RangePartition& partition) { appendJson(out, partition.sql); });
}

class JsonPrinter final : public Printer {
 public:
  void type(std::string& out, const Column& column) const override { writeType(out, column.type); }
  void name(std::string& out, const Name& name) const override { appendJson(out, name.text); }
  void string(std::string& out, Text value) const override { appendJson(out, value); }
  void remark(std::string& /*out*/, Text /*indent*/, Text /*line*/) const override {}

  void table(std::string& out, const Table& table) const override {
    Object json(out);
    json.text("dialect", dialectName(table.dialect));
    json.text("catalog", table.name.catalog.text);
    json.text("database", table.name.schema.text);
    json.text("name", table.name.table.text);
    json.flag("external", table.external);
    json.flag("temporary", table.temporary);
    json.text("comment", table.comment);
    json.list("like", table.likes,
              [&](const Like& like) { appendJson(out, like.source.display()); });
    json.list("columns", table.columns, [&](const Column& column) { writeColumn(out, column); });
    json.list("constraints", table.constraints, [&](const Constraint& constraint) {
      Object each(out);
      each.text("kind", lower(constraintTitle(constraint.kind)));
      each.text("name", constraint.name.text);
      each.names("columns", constraint.columns);
      each.text("references", constraint.parent.display());
      each.names("referenced_columns", constraint.parentColumns);
      each.text("check", constraint.check.text);
      each.flag("enforced", constraint.enforced);
    });
    writeLayout(json, out, table);
    writeStorage(json.key("storage"), table.storage);
    json.properties("properties", table.properties);
    json.list("clauses", table.clauses,
              [&](const Clause& clause) { appendJson(out, clause.sql.text); });
  }
};

}  // namespace

const DialectInfo& jsonDialect() {
  static const JsonPrinter kPrinter;
  static const DialectInfo kInfo{.title = "JSON", .printer = &kPrinter};
  return kInfo;
}

}  // namespace ddlport
