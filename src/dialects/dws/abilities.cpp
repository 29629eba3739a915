// What DWS takes where. The evidence is its manual, and openGauss where that is silent.
#include "dialects/dws/dws.h"

namespace ddlport::dws {

using enum TypeKind;

bool canHash(const Type& type) {
  return type.isInteger() || type.isText() || sameWord(type.spelling, "uuid") ||
         type.is(Decimal, Date, Time, TimeTz, Timestamp, TimestampTz, Interval, SmallDateTime);
}

bool fitsColumnStore(const Type& type) {
  if (!type.is(Other)) return !type.is(Blob, Array, Unknown);
  return isOneOf(type.spelling.substr(0, type.spelling.find_first_of(" (")),
                 "oid inet cidr bit varbit reltime abstime tinterval roaringbitmap hll \"char\"");
}

bool isRangeKey(const Type& type) {
  return type.isText() || sameWord(type.spelling, "name") ||
         type.is(Int16, Int32, Int64, Decimal, Float32, Float64, Date, Timestamp, TimestampTz);
}

bool isFolderKey(const Type& type) {
  return type.isInteger() || type.isText() || type.is(Decimal, Date, Timestamp, TimestampTz);
}

bool fitsColumnarFiles(const Type& type) {
  return type.isInteger() || type.isFloat() || type.isText() ||
         (type.is(Decimal) && type.size <= 38) ||
         type.is(Boolean, Date, Timestamp, TimestampTz, Binary, Json);
}

bool isColumnStore(const CreateTable& table) {
  return sameWord(table.properties.get("orientation"), "column");
}

bool hasNoSchema(const CreateTable& table) {
  return table.temporary && !sameWord(trim(table.temporaryKind), "global");
}

Text refusedDelimiter(Text delimiter, bool csv) {
  if (delimiter.empty() || delimiter.size() > 10) return "a delimiter is 1 to 10 bytes";
  if (findInvalidUtf8(delimiter) != Text::npos) return "its delimiter is not a character";
  for (const char c : delimiter) {
    if (c == '\0' || c == '\r' || c == '\n') return "a delimiter cannot be NUL or a line end";
    if (!csv && (isLetter(c) || isDigit(c) || c == '\\' || c == '.'))
      return "a delimiter cannot be a letter, digit, dot or backslash";
  }
  return {};
}

bool canAlter(const Alteration& change) {
  using namespace alteration;
  const bool isOrdinary = !change.external;
  return std::visit(Overloaded{
                        [&](const AddColumns&) { return isOrdinary; },
                        [](const CommentOnTable&) { return true; },
                        [](const CommentOnColumn&) { return true; },
                        [&](const RenameTable& rename) {
                          return isOrdinary &&
                                 rename.newName.schema.text == change.table.schema.text;
                        },
                        [&](const RenameColumn&) { return isOrdinary; },
                        [&](const WidenColumn&) { return isOrdinary; },
                    },
                    change.action);
}

}  // namespace ddlport::dws
