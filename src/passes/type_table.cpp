// The type table in force, in words.
#include <algorithm>

#include "ddlport/ddlport.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

/// The facts that differ from table to table, most specific first.
constexpr std::array<std::pair<std::uint32_t, Text>, 13> kConditions{
    {{fact::PartitionColumn, "a partition column"},
     {fact::HasDefault, "with a DEFAULT"},
     {fact::ReadOnly, "over ORC or Parquet files that DWS only reads"},
     {fact::Export, "exported"},
     {fact::Unexported, "over existing ORC or Parquet files"},
     {fact::TableFormat, "Delta, Iceberg or Hudi"},
     {fact::Orc, "over ORC files"},
     {fact::Columnar, "over ORC or Parquet files"},
     {fact::TextFiles, "over text files"},
     {fact::Foreign, "over files"},
     {fact::HiveFormat, "in a Hive format"},
     {fact::OwnParquet, "managed Parquet table"},
     {fact::Owned, "ordinary table"}}};

/// The source's spellings of a kind.
std::string sourceSpellings(const Syntax& syntax, const TypeRule& rule) {
  constexpr size_t kMostSpellings = 3;
  std::vector<std::string> names;
  for (const TypeName& name : syntax.typeNames) {
    if (name.kind != rule.from || (names.size() == kMostSpellings)) continue;
    const bool sized = name.most > 0 && (rule.upTo != kAnySize || rule.sizing == Sizing::Keep) &&
                       name.kind != TypeKind::Int32;
    names.push_back(upper(name.spelling) + (!sized ? "" : name.takesScale ? "(p,s)" : "(n)"));
  }
  const Text kind = rule.from == TypeKind::Union ? "uniontype" : kindName(rule.from);
  if (isOneOf(kind, syntax.nestedTypes)) return upper(kind) + "<...>";
  if (syntax.hasUserTypes && rule.from == TypeKind::Array) return "any[]";
  if (syntax.hasUserTypes && rule.from == TypeKind::Unknown) return "a user's type";
  if (syntax.dialect == Dialect::Sas &&
      Type{rule.from}.is(TypeKind::Date, TypeKind::Time, TypeKind::Timestamp)) {
    return cat("NUM with a ", rule.from == TypeKind::Timestamp ? "datetime" : kind, " format");
  }
  if (!names.empty() && rule.from == TypeKind::SasNumber && rule.upTo != kAnySize)
    return cat("NUM with format w., w up to ", rule.upTo);
  std::string text = join(names, ", ");
  if (rule.from == TypeKind::Other && syntax.hasUserTypes)
    text = "UUID, XML, BIT, INET, POINT and the like";
  if (!text.empty() && rule.upTo < kAnySize - 1) {
    append(text,
           rule.sizing == Sizing::Bytes     ? ", bytes"
           : rule.from == TypeKind::Decimal ? ", p"
                                            : ", n",
           " up to ", rule.upTo);
  }
  return text;
}

std::string targetSpelling(const TypeRule& rule, const Options& options, Dialect to) {
  if (rule.report == Code::TypeUnavailable) return "none";
  Column column{
      .type = {rule.to, rule.sizing == Sizing::Capped ? options.sasStringLength : rule.size,
               rule.scale},
      .format = rule.format};
  if (column.type.isNested()) return "the same, member by member";
  const bool symbolic = rule.sizing != Sizing::Fixed && rule.sizing != Sizing::Capped &&
                        !column.type.is(TypeKind::Interval);
  constexpr int kMark = 77777;
  if (symbolic) column.type.size = kMark;
  if (symbolic && rule.to == TypeKind::Decimal) column.type.scale = 0;
  if (rule.to == TypeKind::Interval) column.type.spelling = "INTERVAL";
  std::string text = spellType(to, column);
  if (const size_t at = text.find("77777"); at != Text::npos) {
    const std::string size = rule.to == TypeKind::Decimal    ? "p,s"
                             : rule.sizing == Sizing::Bytes  ? cat(options.bytesPerChar, 'n')
                             : rule.sizing == Sizing::Digits ? "p+2"
                                                             : "n";
    text.replace(at, text.find(')', at) - at, size);
  }
  return text;
}

}  // namespace

std::vector<TypeRow> typeTable(const Options& options) {
  const Settings settings(options);
  if (!options.to || options.to == Dialect::Json)
    throw Error("a type table needs a target dialect");
  const bool exportOnly = options.from == *options.to && options.from == Dialect::Dws &&
                          options.as == TableKind::Foreign;
  std::uint32_t settled = factsOf(options, options.from, *options.to, options.mapping);
  if (exportOnly)
    settled = (settled & ~fact::Same) | fact::Export | fact::Foreign | fact::Orc | fact::Columnar;
  std::uint32_t open = 0;
  for (const auto& condition : kConditions) open |= condition.first;
  if (exportOnly) open = 0;
  if (options.from != Dialect::Dws) open &= ~(fact::Export | fact::ReadOnly);
  if (options.from == Dialect::Sas) open &= fact::Owned | fact::OwnParquet;

  std::vector<TypeRow> rows;
  rows.reserve(options.types.size());
  for (const auto& [from, to] : options.types)
    rows.push_back({from, to, "", "set in ddlport.toml"});
  std::optional<TypeKind> covered;
  for (const TypeRule& rule : dialectInfo(*options.to).typeRules.all) {
    if ((rule.when & ~(settled | open)) != 0 || ((settled & ~rule.when) & fact::Same) != 0 ||
        covered == rule.from)
      continue;
    const auto* condition = std::ranges::find_if(
        kConditions, [&](const auto& c) { return (rule.when & c.first) != 0; });
    const bool always = condition == kConditions.end() || exportOnly;
    if (always && rule.upTo == kAnySize) covered = rule.from;
    std::string source = sourceSpellings(syntaxOf(options.from), rule);
    if (source.empty()) continue;
    rows.push_back({std::move(source), targetSpelling(rule, options, *options.to),
                    always ? "" : condition->second, rule.reason,
                    rule.report == Code::None ? nullptr : &kindOf(rule.report)});
  }
  if ((settled & fact::Same) != 0) rows.push_back({"any other type", "the same"});
  return rows;
}

}  // namespace ddlport
