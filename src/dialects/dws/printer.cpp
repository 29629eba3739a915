#include <algorithm>

#include "dialects/dws/dws.h"

namespace ddlport::dws {
namespace {

Text keywordOf(const Type& type) {
  switch (type.kind) {
    case TypeKind::Boolean:
      return "BOOLEAN";
    case TypeKind::UInt8:
      return "TINYINT";
    case TypeKind::Int16:
      return contains(type.spelling, "serial") ? "SMALLSERIAL" : "SMALLINT";
    case TypeKind::Int32:
      return contains(type.spelling, "serial") ? "SERIAL" : "INTEGER";
    case TypeKind::Int64:
      return contains(type.spelling, "serial") ? "BIGSERIAL" : "BIGINT";
    case TypeKind::Float32:
      return "FLOAT4";
    case TypeKind::Float64:
      return "FLOAT8";
    case TypeKind::Decimal:
      return type.size < 0 ? "NUMERIC" : "DECIMAL";
    case TypeKind::Money:
      return "MONEY";
    case TypeKind::Char:
      return type.size < 0 ? "BPCHAR" : "CHAR";
    case TypeKind::Varchar:
      return "VARCHAR";
    case TypeKind::NVarchar:
      return "NVARCHAR2";
    case TypeKind::String:
      return "TEXT";
    case TypeKind::Binary:
      return "BYTEA";
    case TypeKind::Blob:
      return type.spelling == "raw" ? "RAW" : "BLOB";
    case TypeKind::Date:
      return "DATE";
    case TypeKind::Time:
      return "TIME";
    case TypeKind::TimeTz:
      return "TIMETZ";
    case TypeKind::Timestamp:
      return "TIMESTAMP";
    case TypeKind::TimestampTz:
      return "TIMESTAMPTZ";
    case TypeKind::SmallDateTime:
      return "SMALLDATETIME";
    case TypeKind::Json:
      return "JSON";
    case TypeKind::Jsonb:
      return "JSONB";
    default:
      return type.spelling;
  }
}

void appendType(std::string& out, const Type& type) {
  if (type.is(TypeKind::Array)) {
    appendType(out, type.members[0].type);
    out.append("[]");
    return;
  }
  out.append(keywordOf(type));
  appendSize(out, type);
}

class DwsPrinter final : public Printer {
 public:
  void type(std::string& out, const Column& column) const override { appendType(out, column.type); }

  void name(std::string& out, const Name& name) const override {
    if (name.templated ? name.quoted : syntax_.mustQuote(name.text)) {
      appendQuoted(out, name.text, '"');
    } else {
      out.append(name.text);
    }
  }

  /// With a backslash in it, only an E string means the same under any setting.
  void string(std::string& out, Text value) const override {
    if (!hasControlOr(value, '\\', '\'')) {
      append(out, '\'', value, '\'');
      return;
    }
    if (!hasControlOr(value, '\\', '\\')) {
      appendQuoted(out, value, '\'');
      return;
    }
    out.append("E'");
    for (const char c : value) {
      if (c == '\\' || c == '\'') {
        append(out, c, c);
      } else if (c == '\n' || c == '\t' || c == '\r') {
        append(out, '\\', c == '\n' ? 'n' : c == '\t' ? 't' : 'r');
      } else if (isControl(c)) {
        // No DWS string can hold a NUL.
        out.append(c == '\0' ? "\\\\0"
                             : cat("\\x", "01234567"[c / 16], "0123456789ABCDEF"[c % 16]));
      } else {
        out.push_back(c);
      }
    }
    out.push_back('\'');
  }

  void table(std::string& out, const CreateTable& table) const override {
    remarks(out, "", table.remarks);
    out.append("CREATE ");
    if (table.temporary)
      append(out, table.temporaryKind, table.temporaryKind.empty() ? "" : " ", "TEMPORARY ");
    if (std::ranges::find(table.clauses, Clause::Kind::Unlogged, &Clause::kind) !=
        table.clauses.end())
      out.append("UNLOGGED ");
    append(out, table.external ? "FOREIGN TABLE " : "TABLE ",
           table.ifNotExists ? "IF NOT EXISTS " : "");
    const size_t nameStart = out.size();
    tableName(out, table.name);
    const std::string spelt = out.substr(nameStart);
    elements(out, table);
    if (table.external) {
      foreignClauses(out, table);
    } else {
      ordinaryClauses(out, table);
    }
    out.append(";\n");
    if (!table.comment.empty()) tableComment(out, table.external, spelt, table.comment);
    for (const Column& column : table.columns) {
      if (!column.comment.empty()) columnComment(out, column, spelt);
    }
  }

  void drop(std::string& out, const CreateTable& table, bool ifExists) const override {
    append(out, table.external ? "DROP FOREIGN TABLE " : "DROP TABLE ",
           ifExists ? "IF EXISTS " : "");
    tableName(out, table.name);
    out.append(";\n");
  }

  void schema(std::string& out, const CreateSchema& schema) const override {
    std::string spelt;
    name(spelt, schema.name.schema);
    if (!schema.commentOnly)
      append(out, "CREATE SCHEMA ", schema.ifNotExists ? "IF NOT EXISTS " : "", spelt, ";\n");
    if (!schema.comment.empty()) comment(out, "SCHEMA ", spelt, schema.comment);
  }

  void alter(std::string& out, const Alteration& change) const override {
    using namespace alteration;
    std::string spelt;
    tableName(spelt, change.table);
    std::visit(Overloaded{
                   [&](const AddColumns& add) {
                     for (const Column& added : add.columns) {
                       append(out, "ALTER TABLE ", spelt, " ADD COLUMN ");
                       column(out, added, {});
                       out.append(";\n");
                       if (!added.comment.empty()) columnComment(out, added, spelt);
                     }
                   },
                   [&](const CommentOnTable& set) {
                     tableComment(out, change.external, spelt, set.comment);
                   },
                   [&](const CommentOnColumn& set) { columnComment(out, set.column, spelt); },
                   [&](const RenameTable& rename) {
                     append(out, "ALTER TABLE ", spelt, " RENAME TO ");
                     name(out, rename.newName.table);
                     out.append(";\n");
                   },
                   [&](const RenameColumn& rename) {
                     append(out, "ALTER TABLE ", spelt, " RENAME COLUMN ");
                     name(out, rename.oldName);
                     out.append(" TO ");
                     name(out, rename.newName);
                     out.append(";\n");
                   },
                   [&](const WidenColumn& widen) {
                     append(out, "ALTER TABLE ", spelt, " ALTER COLUMN ");
                     name(out, widen.column.name);
                     out.append(" TYPE ");
                     appendType(out, widen.column.type);
                     out.append(";\n");
                   },
               },
               change.action);
  }

  void userType(std::string& out, const UserType& type) const override {
    using enum UserType::Kind;
    out.append(type.kind == NewLabel ? "ALTER TYPE " : "CREATE TYPE ");
    tableName(out, type.shape.name);
    if (type.kind == NewLabel) {
      out.append(type.ifNotExists ? " ADD VALUE IF NOT EXISTS " : " ADD VALUE ");
      string(out, type.labels[0]);
      if (!type.side.empty()) {
        append(out, ' ', type.side, ' ');
        string(out, type.neighbour);
      }
    } else if (type.kind == Enum) {
      out.append(" AS ENUM (");
      appendEach(out, type.labels, ", ", [&](Text label) { string(out, label); });
      out.push_back(')');
    } else {
      out.append(" AS (\n  ");
      appendEach(out, type.shape.columns, ",\n  ",
                 [&](const Column& attribute) { column(out, attribute, {}); });
      out.append("\n)");
    }
    out.append(";\n");
  }

 private:
  void comment(std::string& out, Text object, Text spelt, Text text) const {
    append(out, "COMMENT ON ", object, spelt, " IS ");
    string(out, text);
    out.append(";\n");
  }

  void tableComment(std::string& out, bool isForeign, Text spelt, Text text) const {
    comment(out, isForeign ? "FOREIGN TABLE " : "TABLE ", spelt, text);
  }

  void columnComment(std::string& out, const Column& column, Text table) const {
    append(out, "COMMENT ON COLUMN ", table, '.');
    name(out, column.name);
    out.append(" IS ");
    string(out, column.comment);
    out.append(";\n");
  }

  void column(std::string& out, const Column& column,
              std::span<const Constraint> constraints) const {
    name(out, column.name);
    out.push_back(' ');
    appendType(out, column.type);
    for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next)
      append(out, clause->sql.empty() ? "" : " ", clause->sql.text);
    if (column.notNull != NotNull::No) out.append(" NOT NULL");
    if (const Value* value = column.defaultValue) {
      out.append(" DEFAULT ");
      value->kind == Value::Kind::String ? string(out, value->text) : appendOne(out, value->text);
    }
    // DWS documents a foreign key only on its column.
    for (const Constraint& constraint : constraints) {
      if (constraint.kind != Constraint::Kind::ForeignKey ||
          constraint.columns[0].text != column.name.text)
        continue;
      out.append(" REFERENCES ");
      tableName(out, constraint.parent);
      if (!constraint.parentColumns.empty()) nameList(out, constraint.parentColumns);
    }
  }

  void elements(std::string& out, const CreateTable& table) const {
    Text separator = " (\n";
    const auto likesAt = [&](size_t position) {
      for (const Like& like : table.likes) {
        if (like.position != position) continue;
        append(out, std::exchange(separator, ",\n"), "  LIKE ");
        tableName(out, like.source);
        append(out, like.options.empty() ? "" : " ", like.options);
      }
    };
    for (size_t i = 0; i < table.columns.size(); ++i) {
      likesAt(i);
      out.append(std::exchange(separator, ",\n"));
      remarks(out, "  ", table.columns[i].remarks);
      out.append("  ");
      column(out, table.columns[i], table.constraints);
    }
    likesAt(table.columns.size());
    for (const Constraint& each : table.constraints) {
      if (each.kind == Constraint::Kind::ForeignKey) continue;
      out.append(",\n  ");
      constraint(out, each);
      append(out, each.after, table.external ? " NOT ENFORCED" : "");
    }
    out.append("\n)");
  }

  void spread(std::string& out, const CreateTable& table) const {
    if (!table.spread) return;
    constexpr std::array<Text, 3> kMethods{"HASH ", "REPLICATION", "ROUNDROBIN"};
    append(out, "\nDISTRIBUTE BY ", kMethods[static_cast<size_t>(table.spread->method)]);
    if (!table.spread->columns.empty()) nameList(out, table.spread->columns);
  }

  void ordinaryClauses(std::string& out, const CreateTable& table) const {
    using enum Clause::Kind;
    if (!table.properties.empty()) {
      out.append("\nWITH (");
      appendEach(out, table.properties, ", ", [&](const Property& property) {
        const auto plain = [](Text text, Text also) {
          return std::ranges::all_of(text,
                                     [&](char c) { return isWordChar(c) || contains(also, c); });
        };
        plain(property.key, ".") && !property.key.empty() ? appendOne(out, property.key)
                                                          : appendQuoted(out, property.key, '"');
        if (property.value.empty()) return;
        out.append(" = ");
        const bool number = property.value.find_first_not_of("0123456789.") == Text::npos &&
                            isDigit(property.value[0]) &&
                            std::ranges::count(property.value, '.') < 2;
        const bool word =
            plain(property.value, "") && !isDigit(property.value[0]) && !hasUpper(property.value);
        number || word ? appendOne(out, property.value) : string(out, property.value);
      });
      out.push_back(')');
    }
    clauses(out, table, {OnCommit, Compress, Tablespace});
    spread(out, table);
    clauses(out, table, {Nodes});
    if (!table.ranges) return;
    append(out, "\nPARTITION BY ", table.ranges->method, ' ');
    nameList(out, table.ranges->columns);
    if (!table.ranges->partitions.empty()) {
      out.append(" (\n  ");
      appendEach(out, table.ranges->partitions, ",\n  ",
                 [&](const RangePartition& partition) { out.append(partition.sql); });
      out.append("\n)");
    }
    clauses(out, table, {RowMovement});
  }

  void foreignClauses(std::string& out, const CreateTable& table) const {
    using enum Clause::Kind;
    const StorageClauses& storage = table.storage;
    out.append("\nSERVER ");
    name(out, storage.server);
    if (!storage.options.empty()) {
      out.append("\nOPTIONS (\n  ");
      appendEach(out, storage.options, ",\n  ", [&](const Property& option) {
        option.key.empty() || syntax_.needsQuotes(option.key) ? appendQuoted(out, option.key, '"')
                                                              : appendOne(out, option.key);
        out.push_back(' ');
        string(out, option.value);
      });
      out.append("\n)");
    }
    constexpr std::array<Text, 3> kAccess{"\nREAD ONLY", "\nWRITE ONLY", "\nREAD WRITE"};
    out.append(kAccess[static_cast<size_t>(storage.access)]);
    clauses(out, table, {ErrorTable, RemoteLog, RejectLimit});
    spread(out, table);
    clauses(out, table, {Nodes});
    if (table.partitionKeys.empty()) return;
    out.append("\nPARTITION BY (");
    appendEach(out, table.partitionKeys, ", ",
               [&](const PartitionKey& key) { name(out, key.column); });
    out.append(storage.access == StorageClauses::Access::Read ? ") AUTOMAPPED" : ")");
  }

  const Syntax& syntax_ = syntax();
};

}  // namespace

const Printer& printer() {
  static const DwsPrinter kPrinter;
  return kPrinter;
}

}  // namespace ddlport::dws
