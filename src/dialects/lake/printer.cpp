#include <algorithm>

#include "dialects/lake/clients.h"
#include "dialects/lake/lake.h"

namespace ddlport::lake {
namespace {

class LakePrinter final : public Printer {
 public:
  explicit LakePrinter(const Syntax& syntax)
      : syntax_(syntax), hive_(syntax.dialect == Dialect::Hive) {}

  void type(std::string& out, const Column& column) const override { appendType(out, column.type); }

  void name(std::string& out, const Name& name) const override {
    if (name.templated ? name.quoted : syntax_.mustQuote(name.text)) {
      appendQuoted(out, name.text, '`');
    } else {
      out.append(name.text);
    }
  }

  void string(std::string& out, Text value) const override {
    out.push_back('\'');
    for (size_t mark = value.find(kLiteralDollar); mark != Text::npos;
         mark = value.find(kLiteralDollar)) {
      appendEscaped(out, value.substr(0, mark));
      value.remove_prefix(mark + kLiteralDollar.size());
      if (!value.starts_with('{')) {
        out.append(kLiteralDollar);
        continue;
      }
      out.append("$\\173");
      value.remove_prefix(1);
    }
    appendEscaped(out, value);
    out.push_back('\'');
  }

  void table(std::string& out, const Table& table) const override {
    const Storage& storage = table.storage;
    remarks(out, "", table.remarks);
    const size_t start = out.size();
    const bool saysExternal =
        table.external && (hive_ || (storage.provider.empty() && table.likes.empty()));
    append(out, "CREATE ", table.replacesItself ? "OR REPLACE " : "",
           table.temporary ? "TEMPORARY " : "", saysExternal ? "EXTERNAL " : "", "TABLE ",
           table.ifNotExists && !table.replacesItself ? "IF NOT EXISTS " : "");
    tableName(out, table.name);
    if (table.likes.empty()) {
      elements(out, table);
    } else {
      out.append(" LIKE ");
      tableName(out, table.likes[0].source);
    }
    if (!storage.provider.empty()) append(out, "\nUSING ", storage.provider);
    properties(out, "\nOPTIONS", storage.options);
    if (table.likes.empty()) {
      if (!table.comment.empty()) comment(out, "\nCOMMENT ", table.comment, table);
      partitions(out, table);
      buckets(out, table);
      clauses(out, table, Clause::Kind::WriteOrder, Clause::Kind::DefaultCollation);
    }
    rowFormat(out, storage);
    fileFormat(out, storage);
    if (!storage.location.empty()) clause(out, "\nLOCATION ", storage.location);
    clauses(out, table, Clause::Kind::Credential, Clause::Kind::RowFilter);
    Properties all = table.properties;
    if (!table.likes.empty() && !table.comment.empty()) all.set("comment", table.comment);
    properties(out, "\nTBLPROPERTIES", all);
    endStatement(out, start);
  }

  bool drop(std::string& out, const Table& table, bool ifExists) const override {
    append(out, "DROP TABLE ", ifExists ? "IF EXISTS " : "");
    tableName(out, table.name);
    out.append(";\n");
    return true;
  }

  bool schema(std::string& out, const Schema& schema) const override {
    if (schema.commentOnly && hive_) return false;
    const size_t start = out.size();
    out.append(schema.commentOnly   ? "COMMENT ON DATABASE "
               : schema.ifNotExists ? "CREATE DATABASE IF NOT EXISTS "
                                    : "CREATE DATABASE ");
    tableName(out, schema.name);
    if (!schema.comment.empty() || schema.commentOnly)
      comment(out, schema.commentOnly ? " IS " : "\nCOMMENT ", schema.comment, schema);
    properties(out, "\nWITH DBPROPERTIES", schema.properties);
    endStatement(out, start);
    return true;
  }

  bool alter(std::string& out, const Alteration& alteration) const override {
    using enum Alteration::Kind;
    const Table& table = alteration.table;
    // A renamed column is lost to ORC and Parquet.
    if (alteration.kind == RenameColumn) return false;
    // The files stay as they are, which only a source in Hive has counted on.
    if (alteration.kind == WidenColumn && !(hive_ && table.dialect == Dialect::Hive)) return false;
    const bool changesColumn = alteration.kind == WidenColumn || alteration.kind == ColumnComment;
    // Hive changes a column only along with its type, and a partition column not at all.
    if (hive_ && changesColumn && (!alteration.mayRestateColumns || table.columns[0].partition))
      return false;
    if (alteration.kind == Rename && !hive_ &&
        alteration.newName.schema.text != table.name.schema.text)
      return false;
    const size_t start = out.size();
    out.append("ALTER TABLE ");
    tableName(out, table.name);
    if (alteration.kind == AddColumns) {
      out.append(" ADD COLUMNS");
      elements(out, table);
    } else if (alteration.kind == Rename) {
      out.append(" RENAME TO ");
      tableName(out, alteration.newName);
    } else if (alteration.kind == TableComment) {
      comment(out, " SET TBLPROPERTIES ('comment' = ", table.comment, table);
      out.push_back(')');
    } else if (hive_) {
      const Column& changed = table.columns[0];
      out.append(" CHANGE COLUMN ");
      for (int times = 0; times < 2; ++times) {
        name(out, changed.name);
        out.push_back(' ');
      }
      appendType(out, changed.type);
      if (alteration.kind == ColumnComment) comment(out, " COMMENT ", changed.comment, table);
    } else {
      out.append(" ALTER COLUMN ");
      name(out, table.columns[0].name);
      comment(out, " COMMENT ", table.columns[0].comment, table);
    }
    endStatement(out, start);
    return true;
  }

 private:
  static void appendEscaped(std::string& out, Text value) {
    if (!hasControlOr(value, '\\', '\'')) {
      out.append(value);
      return;
    }
    constexpr Text kNamed = "\\'\n\t\r";
    constexpr Text kNames = "\\'ntr";
    for (const char c : value) {
      if (contains(kNamed, c)) {
        append(out, '\\', kNames[kNamed.find(c)]);
      } else if (isControl(c)) {
        append(out, '\\', c / 64, c / 8 % 8, c % 8);
      } else {
        out.push_back(c);
      }
    }
  }

  static void endStatement(std::string& out, size_t start) {
    protectDashes(out, start);
    out.append(";\n");
  }

  [[nodiscard]] Text keywordOf(const Type& type) const {
    switch (type.kind) {
      case TypeKind::Boolean:
        return "BOOLEAN";
      case TypeKind::Int8:
        return "TINYINT";
      case TypeKind::Int16:
        return "SMALLINT";
      case TypeKind::Int32:
        return "INT";
      case TypeKind::Int64:
        return "BIGINT";
      case TypeKind::Float32:
        return "FLOAT";
      case TypeKind::Float64:
        return "DOUBLE";
      case TypeKind::Decimal:
        return "DECIMAL";
      case TypeKind::Char:
        return "CHAR";
      case TypeKind::Varchar:
        return "VARCHAR";
      case TypeKind::String:
        return "STRING";
      case TypeKind::Binary:
        return "BINARY";
      case TypeKind::Date:
        return "DATE";
      case TypeKind::Time:
        return "TIME";
      case TypeKind::Timestamp:
        return hive_ ? "TIMESTAMP" : "TIMESTAMP_NTZ";
      case TypeKind::TimestampTz:
        return hive_ ? "TIMESTAMP WITH LOCAL TIME ZONE" : "TIMESTAMP";
      case TypeKind::Variant:
        return "VARIANT";
      case TypeKind::Void:
        return "VOID";
      case TypeKind::Array:
        return "ARRAY";
      case TypeKind::Map:
        return "MAP";
      case TypeKind::Struct:
        return "STRUCT";
      case TypeKind::Union:
        return "UNIONTYPE";
      default:
        return type.spelling;
    }
  }

  void appendType(std::string& out, const Type& type) const {
    out.append(keywordOf(type));
    appendSize(out, type);
    if (!type.isNested()) return;
    out.push_back('<');
    appendEach(out, type.members, ", ", [&](const Field& field) {
      if (!field.name.empty()) {
        name(out, {field.name});
        out.append(": ");
      }
      appendType(out, field.type);
      if (field.notNull && !hive_) out.append(" NOT NULL");
      if (!field.comment.empty()) clause(out, " COMMENT ", field.comment);
    });
    out.push_back('>');
  }

  void clause(std::string& out, Text keyword, Text value) const {
    out.append(keyword);
    string(out, value);
  }

  /// The engine replaces ${x} even in a string, which only a Hive or Spark source expects.
  void comment(std::string& out, Text keyword, Text text, const auto& owner) const {
    const size_t start = out.size();
    clause(out, keyword, text);
    if (isLake(owner.dialect) || !contains(text, "${")) return;
    const std::string written = out.substr(start);
    out.resize(start);
    for (size_t i = 0; i < written.size(); ++i) {
      if (written[i] == '{' && written[i - 1] == '$') {
        out.append("\\173");
      } else {
        out.push_back(written[i]);
      }
    }
  }

  /// Hive takes a default only if it has exactly its column's type, and has no negative constants.
  /// Spark 3.5 does not widen the current date.
  [[nodiscard]] bool needsCast(const Value& value, const Type& type) const {
    using enum TypeKind;
    if (value.kind == Value::Kind::Today) return type.is(Timestamp, TimestampTz);
    if (!hive_ || value.kind > Value::Kind::Boolean) return false;
    return isNegative(value) || !type.is(Int32, String, Boolean, Date, Timestamp);
  }

  static bool isNegative(const Value& value) {
    return value.kind == Value::Kind::Number && value.text.starts_with('-');
  }

  void defaultValue(std::string& out, const Value& value, const Type& type) const {
    const bool moment = type.is(TypeKind::Date, TypeKind::Timestamp, TypeKind::TimestampTz);
    const bool cast = needsCast(value, type);
    append(out, " DEFAULT ", cast ? "CAST(" : "");
    if (value.kind == Value::Kind::String && moment && !cast) append(out, keywordOf(type), ' ');
    if (value.kind == Value::Kind::String || (hive_ && isNegative(value))) {
      string(out, value.text);
    } else {
      out.append(value.text);
    }
    if (!cast) return;
    out.append(" AS ");
    appendType(out, type);
    out.push_back(')');
  }

  void column(std::string& out, const Column& column, const Table& table) const {
    remarks(out, "  ", column.remarks);
    out.append("  ");
    name(out, column.name);
    out.push_back(' ');
    appendType(out, column.type);
    for (const Clause* each = column.clauses; each != nullptr; each = each->next)
      append(out, ' ', each->sql.text);
    if (column.notNull != NotNull::No)
      out.append(hive_ && column.notNull == NotNull::Informational ? " NOT NULL DISABLE NOVALIDATE"
                                                                   : " NOT NULL");
    if (column.defaultValue != nullptr) defaultValue(out, *column.defaultValue, column.type);
    if (!column.comment.empty()) comment(out, " COMMENT ", column.comment, table);
  }

  [[nodiscard]] bool listsPartitionsApart(const Table& table) const {
    return hive_ && table.storage.format != Format::Iceberg;
  }

  void elements(std::string& out, const Table& table) const {
    Text separator = " (\n";
    for (const Column& each : table.columns) {
      if (each.partition && listsPartitionsApart(table)) continue;
      out.append(std::exchange(separator, ",\n"));
      column(out, each, table);
    }
    for (const Constraint& each : table.constraints) {
      out.append(",\n  ");
      constraint(out, each);
      if (hive_ && !each.enforced) out.append(" DISABLE NOVALIDATE");
      // Hive 3 takes RELY only after one of these two words.
      if (hive_ && each.enforced && each.rely) out.append(" ENABLE");
      if (each.rely) out.append(" RELY");
    }
    out.append("\n)");
  }

  void partitions(std::string& out, const Table& table) const {
    if (table.partitionKeys.empty()) return;
    if (listsPartitionsApart(table)) {
      Text separator = "\nPARTITIONED BY (\n";
      for (const Column& each : table.columns) {
        if (!each.partition) continue;
        out.append(std::exchange(separator, ",\n"));
        column(out, each, table);
      }
      out.append("\n)");
      return;
    }
    out.append(hive_ ? "\nPARTITIONED BY SPEC (" : "\nPARTITIONED BY (");
    appendEach(out, table.partitionKeys, ", ", [&](const PartitionKey& key) {
      if (!key.transform.empty())
        append(out, key.transform, '(', key.argument, key.argument.empty() ? "" : ", ");
      name(out, key.column);
      if (!key.transform.empty()) out.push_back(')');
    });
    out.push_back(')');
  }

  void buckets(std::string& out, const Table& table) const {
    if (!table.buckets) return;
    out.append("\nCLUSTERED BY ");
    nameList(out, table.buckets->columns);
    if (!table.buckets->sort.empty()) {
      out.append(" SORTED BY (");
      appendEach(out, table.buckets->sort, ", ", [&](const auto& key) {
        name(out, key.first);
        if (key.second) out.append(" DESC");
      });
      out.push_back(')');
    }
    append(out, " INTO ", table.buckets->count, " BUCKETS");
  }

  void rowFormat(std::string& out, const Storage& storage) const {
    constexpr std::array<std::pair<Text, Text>, 5> kDelimiters{
        {{"field.delim", "\n  FIELDS TERMINATED BY "},
         {"escape.delim", " ESCAPED BY "},
         {"collection.delim", "\n  COLLECTION ITEMS TERMINATED BY "},
         {"mapkey.delim", "\n  MAP KEYS TERMINATED BY "},
         {"serialization.null.format", "\n  NULL DEFINED AS "}}};
    if (!storage.serde.empty()) {
      clause(out, "\nROW FORMAT SERDE ", storage.serde);
      if (storage.handler.empty())
        properties(out, "\nWITH SERDEPROPERTIES", storage.serdeProperties);
    } else if (storage.delimited) {
      out.append("\nROW FORMAT DELIMITED");
      for (const auto& [key, keywords] : kDelimiters) {
        if (const Property* given = storage.serdeProperties.find(key))
          clause(out, keywords, given->value);
      }
    }
  }

  void fileFormat(std::string& out, const Storage& storage) const {
    if (!storage.handler.empty()) {
      if (contains(storage.handler, '.') || syntax_.needsQuotes(storage.handler)) {
        clause(out, "\nSTORED BY ", storage.handler);
      } else {
        append(out, "\nSTORED BY ", storage.handler);
      }
      if (!storage.delimited) properties(out, "\nWITH SERDEPROPERTIES", storage.serdeProperties);
    }
    if (!storage.storedAs.empty()) append(out, "\nSTORED AS ", storage.storedAs);
    if (storage.inputFormat.empty()) return;
    clause(out, "\nSTORED AS INPUTFORMAT ", storage.inputFormat);
    clause(out, "\nOUTPUTFORMAT ", storage.outputFormat);
  }

  void properties(std::string& out, Text keyword, const Properties& list) const {
    if (list.empty()) return;
    append(out, keyword, " (\n  ");
    appendEach(out, list, ",\n  ", [&](const Property& property) {
      string(out, property.key);
      clause(out, " = ", property.value);
    });
    out.append("\n)");
  }

  const Syntax& syntax_;
  bool hive_;
};

}  // namespace

const Printer& hivePrinter() {
  static const LakePrinter kPrinter(hiveSyntax());
  return kPrinter;
}

const Printer& sparkPrinter() {
  static const LakePrinter kPrinter(sparkSyntax());
  return kPrinter;
}

}  // namespace ddlport::lake
