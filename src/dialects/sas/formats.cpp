#include "dialects/sas/formats.h"

#include "ast/name_index.h"

namespace ddlport::sas {
namespace {

constexpr Text kDates =
    "date day downame juldate julday julian minguo monname month monyy nengo qtr qtrr weekdate "
    "weekdatx weekday weeku "
    "weekv weekw worddate worddatx xyymmdd year yymon yyqz yyweeku yyweekv yyweekw b8601da b8601dj "
    "e8601da is8601da "
    "nd8601da jnengo jnengow anydtdte ddmmyy mmddyy yymmdd mmyy yymm yyq yyqr";
constexpr Text kTimes =
    "time timeampm tod hhmm hour mmss stimer nltime nltimap nd8601tm nd8601tz anydttme";
constexpr Text kDatetimes =
    "datetime dateampm dtdate dtmonyy dtwkdatx dtyear dtyyqc mdyampm twmdy ymddttm jdateyt "
    "jdateytw jnengot jnengotw "
    "anydtdtm b8601dx b8601lx e8601dx e8601lx";
constexpr Text kLanguages =
    "afr cat cro csy dan des deu eng esp eur fin fra frs hun ita mac nld nor pol ptg rus slo sve";
constexpr Text kKey = "SASFMT:";

/// The format that a SASFMT value such as TIME(8.0) stands for; empty if it is malformed.
std::string formatOf(Text value) {
  value = trim(value);
  const size_t open = value.find('(');
  if (open == Text::npos || !value.ends_with(')')) return {};
  const Text name = trim(value.substr(0, open));
  const Text size = trim(value.substr(open + 1, value.size() - open - 2));
  const size_t point = size.find('.');
  const int width = toInt(size.substr(0, point)).value_or(0);
  const int decimals = point == Text::npos || point + 1 == size.size()
                           ? 0
                           : toInt(size.substr(point + 1)).value_or(-1);
  if (sameWord(name, "char"))
    return width >= 1 && width <= 32767 && point == Text::npos ? cat('$', width, '.') : "";
  const auto [least, most] = sameWord(name, "date")   ? std::pair(5, 11)
                             : sameWord(name, "time") ? std::pair(2, 20)
                                                      : std::pair(7, 40);
  if (!isOneOf(name, "date time datetime") || width < least || width > most || decimals < 0 ||
      decimals >= width)
    return {};
  return cat(upper(name), width, '.', decimals == 0 ? "" : cat(decimals));
}

}  // namespace

FormatSpec::FormatSpec(Text format) : character(format.starts_with('$')) {
  const size_t point = std::min(format.find('.'), format.size());
  const Text head = format.substr(0, point).substr(character ? 1 : 0);
  name = head.substr(0, head.find_last_not_of("0123456789") + 1);
  width = toInt(head.substr(name.size())).value_or(-1);
  if (point < format.size()) decimals = toInt(format.substr(point + 1)).value_or(0);
}

TypeKind FormatSpec::kind() const {
  if (name.empty() || character) return TypeKind::SasNumber;
  const Text stem = name.substr(0, name.size() - 1);
  const char last = toLower(name.back());
  const Text family = name.substr(0, name.size() - std::min<size_t>(name.size(), 2));
  const Text member = name.substr(family.size());
  const bool national = name.size() > 3 && isOneOf(name.substr(0, 3), kLanguages);
  if (isOneOf(name, kDatetimes) || startsWithWord(name, "nldatm") ||
      (national && sameWord(name.substr(3), "dfdt")) ||
      (isOneOf(family, "b8601 e8601 is8601 nd8601") && isOneOf(member, "dn dt dz"))) {
    return TypeKind::Timestamp;
  }
  if (isOneOf(name, kTimes) || startsWithWord(name, "jtime") ||
      (isOneOf(family, "b8601 e8601 is8601") && isOneOf(member, "tm tz lz"))) {
    return TypeKind::Time;
  }
  const bool separated = (contains("bcdnps", last) && isOneOf(stem, "ddmmyy mmddyy yymmdd")) ||
                         (contains("cdnps", last) && isOneOf(stem, "mmyy yymm yyq yyqr"));
  const bool date =
      separated || isOneOf(name, kDates) || startsWithWord(name, "nldate") ||
      startsWithWord(name, "jdate") ||
      (national && isOneOf(name.substr(3), "dfdd dfde dfdn dfdwn dfmn dfmy dfwdx dfwkx"));
  return date ? TypeKind::Date : TypeKind::SasNumber;
}

void readSasfmt(TableDefinition& table, const Analysis& job) {
  std::optional<NameIndex> index;
  std::erase_if(table.properties, [&](const Property& property) {
    if (!startsWithWord(property.key, kKey) || !table.likes.empty()) return false;
    if (!index) index.emplace(table.columns);
    const size_t place = index->find(trim(property.key.substr(kKey.size())));
    const std::string format = formatOf(property.value);
    if (place == Text::npos || format.empty()) {
      job.report(diag::SasfmtInvalid, property.span, property.key,
                 place == Text::npos ? "the table has no such column" : "its value is malformed");
      return false;
    }
    Column& column = table.columns[place];
    const TypeKind kind = FormatSpec(format).kind();
    const bool agrees =
        (kind == TypeKind::Date && column.type.is(TypeKind::Date)) ||
        (kind != TypeKind::SasNumber &&
         column.type.is(TypeKind::Timestamp, TypeKind::TimestampTz) && kind == TypeKind::Timestamp);
    if (!column.type.isText() && !agrees) {
      job.report(diag::SasfmtInvalid, property.span, property.key, "the column is not a string");
      return false;
    }
    column.format = job.arena.keep(format);
    return true;
  });
}

void dropIgnoredSasfmt(TablePlan& table) {
  if (!table.likes.empty()) return;
  std::erase_if(table.properties,
                [](const Property& each) { return startsWithWord(each.key, kKey); });
}

void dropFormats(const TablePlan& table, const Lowering& job) {
  const bool fromSas = job.from == Dialect::Sas;
  const auto saysMore = [&](const Column& column) {
    if (column.format.empty()) return false;
    return !fromSas || column.type.isNumber();
  };
  const auto first = std::ranges::find_if(table.columns, saysMore);
  if (first == table.columns.end()) return;
  if (fromSas) {
    job.report(diag::LayoutDropped, first->name.span, "the display formats", "SAS");
  } else {
    job.report(diag::PropertyDropped, first->name.span, "the `SASFMT` properties",
               job.target().title());
  }
}

void writeSasfmt(TablePlan& table, const Lowering& job) {
  for (const Column& column : table.columns) {
    if (column.format.empty() || (job.from == Dialect::Sas && !column.type.isText())) continue;
    const FormatSpec format(column.format);
    const bool time = format.kind() == TypeKind::Time;
    if (job.from == Dialect::Sas && !time) continue;
    // The property knows only TIME, whose width is at least that of hh:mm:ss to show it all.
    const int decimals = format.decimals;
    const int width = !time || sameWord(format.name, "time")
                          ? format.width
                          : std::min(8 + (decimals > 0 ? decimals + 1 : 0), 20);
    const Text value = format.character ? job.arena.cat("CHAR(", format.width, ')')
                                        : job.arena.cat(time ? "TIME" : format.name, '(',
                                                        width < 0 ? 8 : width, '.', decimals, ')');
    table.properties.push_back({job.arena.cat(kKey, column.name.text), value, column.name.span});
  }
}

}  // namespace ddlport::sas
