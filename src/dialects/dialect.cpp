#include "dialects/dialect.h"

#include <array>

namespace ddlport {
namespace {

struct Entry {
  Text name;
  const DialectInfo& (*info)();
};

/// In the order of `Dialect`. Each is set up on first use.
constexpr std::array<Entry, 5> kDialects{{{"hive", hiveDialect},
                                          {"spark", sparkDialect},
                                          {"dws", dwsDialect},
                                          {"sas", sasDialect},
                                          {"json", jsonDialect}}};

}  // namespace

const DialectInfo& dialectInfo(Dialect dialect) {
  return kDialects[static_cast<size_t>(dialect)].info();
}

std::string_view dialectName(Dialect dialect) {
  return kDialects[static_cast<size_t>(dialect)].name;
}

std::optional<Dialect> dialectNamed(std::string_view name) {
  for (size_t i = 0; i < kDialects.size(); ++i) {
    if (sameWord(kDialects[i].name, name)) return static_cast<Dialect>(i);
  }
  return std::nullopt;
}

std::span<const Dialect> sourceDialects() {
  static constexpr std::array kSources{Dialect::Hive, Dialect::Spark, Dialect::Dws, Dialect::Sas};
  return kSources;
}

std::span<const Dialect> targetDialects() {
  static constexpr std::array kTargets{Dialect::Hive, Dialect::Spark, Dialect::Dws, Dialect::Sas,
                                       Dialect::Json};
  return kTargets;
}

std::string_view fileExtension(Dialect dialect) {
  switch (dialect) {
    case Dialect::Sas:
      return ".sas";
    case Dialect::Json:
      return ".json";
    case Dialect::Hive:
    case Dialect::Spark:
    case Dialect::Dws:
      break;
  }
  return ".sql";
}

void Syntax::index(std::initializer_list<Text> keywordLists) {
  WordMap<tok::Type> all(tok::kParserTokens);
  for (unsigned type = tok::ILLEGAL + 1; type < tok::kParserTokens; ++type) {
    all.add(keywordText(type), static_cast<tok::Type>(type));
  }
  for (const Text list : keywordLists) {
    for (const Text word : split(list, ' ')) keywords.add(word, all.find(word));
  }
  for (const TypeName& type : typeNames) types.add(type.spelling, &type);
}

void Printer::remark(std::string& out, Text indent, Text line) const {
  append(out, indent, line.empty() ? "--" : "-- ");
  appendPrintable(out, line);
  // Spark joins a comment that ends in a backslash to the next line.
  out.append(line.ends_with('\\') ? " \n" : "\n");
}

void Printer::remarks(std::string& out, Text indent, Text lines) const {
  if (lines.empty()) return;
  for (const Text line : split(lines, '\n')) remark(out, indent, line);
}

void Printer::tableName(std::string& out, const TableName& table) const {
  bool first = true;
  for (const Name* part : {&table.catalog, &table.schema, &table.table}) {
    if (part->empty()) continue;
    if (!std::exchange(first, false)) out.push_back('.');
    name(out, *part);
  }
}

void Printer::constraint(std::string& out, const Constraint& constraint) const {
  if (!constraint.name.empty()) {
    out.append("CONSTRAINT ");
    name(out, constraint.name);
    out.push_back(' ');
  }
  append(out, constraintTitle(constraint.kind), ' ', constraint.before,
         constraint.before.empty() ? "" : " ", constraint.check.text);
  if (constraint.kind != Constraint::Kind::Check) nameList(out, constraint.columns);
  if (constraint.kind != Constraint::Kind::ForeignKey) return;
  out.append(" REFERENCES ");
  tableName(out, constraint.parent);
  if (!constraint.parentColumns.empty()) nameList(out, constraint.parentColumns);
}

void Printer::clauses(std::string& out, const Table& table, Clause::Kind first, Clause::Kind last) {
  for (const Clause& clause : table.clauses) {
    if (clause.kind >= first && clause.kind <= last) append(out, '\n', clause.sql.text);
  }
}

void appendSize(std::string& out, const Type& type) {
  if (type.size < 0) return;
  append(out, '(', type.size);
  if (type.scale >= 0) append(out, ',', type.scale);
  out.push_back(')');
}

void Printer::nameList(std::string& out, const std::vector<Name>& names) const {
  out.push_back('(');
  appendEach(out, names, ", ", [&](const Name& each) { name(out, each); });
  out.push_back(')');
}

}  // namespace ddlport
