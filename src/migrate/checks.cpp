// Queries that print the same lines in the lake and in DWS if the copy is right. Each measure is
// chosen so that both engines compute, and spell, it alike.
#include <algorithm>

#include "migrate/plan.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

/// What follows a column's label, as arguments of concat_ws. In them, @ is the column and # its
/// scale.
struct Measure {
  Text lake;
  Text dws;
};

constexpr Measure kCount{"string(count(@))", "count(@)"};
constexpr Measure kSum{"string(count(@)), string(sum(@))", "count(@), sum(@)"};
constexpr Measure kWideSum{"string(count(@)), string(sum(CAST(@ AS DECIMAL(19))))",
                           "count(@), sum(@)"};
constexpr Measure kDecimalSum{"string(count(@)), translate(format_number(sum(@), #), ',', '')",
                              "count(@), round(sum(@), #)"};
// The sum of wider numbers could overflow.
constexpr Measure kDecimalRange{
    "string(count(@)), translate(format_number(min(@), #), ',', ''), "
    "translate(format_number(max(@), #), ',', '')",
    "count(@), round(min(@), #), round(max(@), #)"};
constexpr Measure kDecimalRemainders{
    "string(count(@)), translate(format_number(sum(@ % 1000000007), #), ',', '')",
    "count(@), round(sum(@ % 1000000007), #)"};
// Floats are spelt differently, and add up differently. This is their range, in thousandths.
constexpr Measure kFloatRange{
    "string(count(@)), string(min(if(abs(@) < 9e12, floor(double(@) * 1000), NULL))), "
    "string(max(if(abs(@) < 9e12, floor(double(@) * 1000), NULL)))",
    "count(@), min(CASE WHEN abs(@) < 9e12 THEN floor(@::FLOAT8 * 1000)::BIGINT END), max(CASE "
    "WHEN abs(@) < 9e12 THEN floor(@::FLOAT8 * 1000)::BIGINT END)"};
constexpr Measure kTrues{"string(count(@)), string(count(if(@, 1, NULL)))",
                         "count(@), count(CASE WHEN @ THEN 1 END)"};
constexpr Measure kMoments{
    "string(count(@)), rpad(translate(string(min(@)), '-: .', ''), 20, '0'), "
    "rpad(translate(string(max(@)), '-: .', ''), 20, '0')",
    "count(@), to_char(min(@), 'YYYYMMDDHH24MISSUS'), to_char(max(@), 'YYYYMMDDHH24MISSUS')"};
constexpr Measure kLength{"string(count(@)), string(nvl(sum(length(@)), 0))",
                          "count(@), coalesce(sum(length(@)), 0)"};
constexpr Measure kOraLength{"string(count(nullif(length(@), 0))), string(nvl(sum(length(@)), 0))",
                             "count(nullif(length(@), 0)), coalesce(sum(length(@)), 0)"};
constexpr Measure kElements{"string(count(@)), string(sum(if(@ IS NULL, NULL, size(@))))",
                            "count(@), sum(jsonb_array_length(@))"};

const Measure& measureOf(const Type& lake, const Type& dws, const Options& options) {
  const auto moment = [](const Type& type) {
    return type.is(Date, Timestamp, TimestampTz, SmallDateTime);
  };
  const bool exact = dws.isInteger() || dws.is(Decimal);
  if (lake.isInteger() && dws.isInteger()) return lake.is(Int64) ? kWideSum : kSum;
  if (lake.is(Decimal) && exact)
    return lake.size <= 28 ? kDecimalSum : lake.scale <= 18 ? kDecimalRemainders : kDecimalRange;
  if (lake.isFloat() && dws.isFloat()) return kFloatRange;
  if (lake.is(Boolean) && dws.is(Boolean)) return kTrues;
  if (moment(lake) && moment(dws) && !(lake.is(TimestampTz) && options.from == Dialect::Hive))
    return kMoments;
  if ((lake.isText() && dws.isText()) || (lake.is(Binary) && dws.is(Binary)))
    return options.dwsMode == DwsMode::Ora ? kOraLength : kLength;
  return lake.is(Array) && dws.is(Jsonb) ? kElements : kCount;
}

void expand(std::string& out, Text pattern, Text column, int scale) {
  size_t done = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '@' && pattern[at] != '#') continue;
    out.append(pattern.substr(done, at - done));
    pattern[at] == '@' ? appendOne(out, column) : appendOne(out, scale);
    done = at + 1;
  }
  out.append(pattern.substr(done));
}

/// A name as it can stand in a string of any dialect, and in a line of any client's output.
void appendLabel(std::string& out, Text name) {
  for (const char c : name) out.push_back(isWordChar(c) || c == '.' || !isAscii(c) ? c : '_');
}

}  // namespace

void appendChecks(Plan& plan, const TableName& lakeTable, const TableName& dwsTable,
                  std::span<const Checked> columns, const Job& job) {
  // An engine computes at most 1664 aggregates in one pass.
  constexpr size_t kColumnsInQuery = 400;
  std::string& lake = plan[Step::LakeCheck];
  std::string& dws = plan[Step::DwsCheck];
  lake.reserve(200 + (columns.size() * 160));
  dws.reserve(200 + (columns.size() * 140));
  appendLabel(plan.label, job.sourceName.display());
  plan.label.push_back('|');
  const std::string where = job.rule.where ? cat(" WHERE (", *job.rule.where, ')') : "";
  std::string start;
  for (size_t first = 0; first < columns.size(); first += kColumnsInQuery) {
    append(lake, "SELECT concat('", plan.label, "', line) FROM (SELECT array(",
           first == 0 ? "\n  concat('0000 rows|', string(count(*)))" : "");
    append(dws, "SELECT '", plan.label, "' || unnest(a) FROM (SELECT ARRAY[",
           first == 0 ? "\n  '0000 rows|' || count(*)" : "");
    for (size_t i = first; i < std::min(columns.size(), first + kColumnsInQuery); ++i) {
      const Checked& column = columns[i];
      start = i == first && i > 0 ? "\n  concat_ws('|', '" : ",\n  concat_ws('|', '";
      append(start, Text("000").substr(i < 9 ? 0 : i < 99 ? 1 : i < 999 ? 2 : 3), i + 1, ' ');
      appendLabel(start, column.name);
      start.append("', ");
      const Measure& measure = measureOf(*column.lakeType, *column.dwsType, job.options);
      const bool padded = column.lakeType->isText() && column.dwsType->isText() &&
                          (column.lakeType->is(Char) || column.dwsType->is(Char));
      expand(lake.append(start), measure.lake,
             padded ? cat("rtrim(", column.inLake, ')') : column.inLake, column.lakeType->scale);
      expand(dws.append(start), measure.dws,
             padded ? cat("rtrim(", column.inDws, ')') : column.inDws, column.lakeType->scale);
      lake.push_back(')');
      dws.push_back(')');
    }
    lake.append("\n) AS a FROM ");
    dialectInfo(job.from == Dialect::Dws ? job.to : job.from).printer->tableName(lake, lakeTable);
    append(lake, where, ") s LATERAL VIEW explode(a) e AS line;\n\n");
    dws.append("\n] AS a FROM ");
    dwsDialect().printer->tableName(dws, dwsTable);
    append(dws, where, ") s;\n\n");
  }
}

}  // namespace ddlport::kit
