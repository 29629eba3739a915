// The type table into SAS. Rows are in the order of their source kinds; the first that fits wins.
#include <algorithm>
#include <array>

#include "dialects/sas/sas.h"

namespace ddlport::sas {
namespace {

using enum TypeKind;
using enum Sizing;
using namespace fact;

constexpr const char* kDigits = "SAS keeps 15 digits";
constexpr const char* kBytes = "SAS counts bytes, not characters";

constexpr TypeRule number(TypeKind from, Text format, std::uint32_t when = Always,
                          Code report = Code::None, const char* reason = "", int upTo = kAnySize) {
  return {from, when, SasNumber, Fixed, report, reason, upTo, -1, -1, format};
}
constexpr TypeRule moment(TypeKind from, TypeKind to, Text format, std::uint32_t when = Always,
                          Code report = Code::None, const char* reason = "") {
  return {from, when, to, Fixed, report, reason, kAnySize, -1, -1, format};
}
constexpr TypeRule text(TypeKind from, std::uint32_t when, Sizing sizing, Code report,
                        const char* reason, int upTo = kAnySize, int size = -1) {
  return {from, when, Varchar, sizing, report, reason, upTo, size, -1, "$n."};
}
constexpr TypeRule capped(TypeKind from, Text format, Code report = Code::None) {
  return {from, Always, Varchar, Capped, report, kCappedReason, kAnySize, -1, -1, format};
}
constexpr TypeRule longest(TypeKind from) {
  return text(from, Always, Fixed, Code::LengthInBytes,
              "a SAS character variable stops at 32767 bytes", kAnySize - 1, kLongestChar);
}

constexpr std::array kRules = std::to_array<TypeRule>({
    number(Boolean, "1."),
    number(Int8, "4."),
    number(UInt8, "4."),
    number(Int16, "6."),
    number(Int32, "11."),
    number(Int64, "20.", Vendor, Code::DigitsLost, kDigits),
    text(Int64, Safe, Fixed, Code::NumberAsText, kDigits, kAnySize, 20),
    number(Float32, ""),
    number(Float64, ""),
    number(Decimal, "w.d", Always, Code::None, "", 15),
    number(Decimal, "w.d", Vendor, Code::DigitsLost, kDigits, kAnySize - 1),
    number(Decimal, "", Vendor, Code::DigitsLost, kDigits),
    text(Decimal, Safe, Digits, Code::NumberAsText, kDigits, kAnySize - 1),
    capped(Decimal, "$n.", Code::NumberAsText),
    number(Money, "21.2", Vendor, Code::DigitsLost, kDigits),
    text(Money, Safe, Fixed, Code::NumberAsText, kDigits, kAnySize, 32),
    text(Char, FromDws, Keep, Code::None, "", kLongestChar),
    text(Char, Vendor, Keep, Code::LengthInBytes, kBytes, kLongestChar),
    text(Char, Safe, Bytes, Code::LengthWidened, kBytes, kLongestChar),
    longest(Char),
    capped(Char, "$n."),
    text(Varchar, FromDws, Keep, Code::None, "", kLongestChar),
    text(Varchar, Vendor, Keep, Code::LengthInBytes, kBytes, kLongestChar),
    text(Varchar, Safe, Bytes, Code::LengthWidened, kBytes, kLongestChar),
    longest(Varchar),
    capped(Varchar, "$n."),
    text(NVarchar, Vendor, Keep, Code::LengthInBytes, kBytes, kLongestChar),
    text(NVarchar, Safe, Bytes, Code::LengthWidened, kBytes, kLongestChar),
    longest(NVarchar),
    capped(NVarchar, "$n."),
    capped(String, "$n."),
    capped(Binary, "$HEX32767."),
    capped(Blob, "$HEX32767."),
    moment(Date, Timestamp, "DATETIME25.6", FromDws | Ora, Code::DateGainsTime,
           "in ORA mode DATE is TIMESTAMP(0)"),
    moment(Date, Date, "DATE9."),
    moment(Time, Time, "TIME15.6"),
    text(TimeTz, Always, Fixed, Code::TypeAsText, "a SAS time has no zone", kAnySize, 32),
    moment(Timestamp, Timestamp, "DATETIME25.6", FromHive, Code::NanosecondsCut,
           "a SAS datetime is a double"),
    moment(Timestamp, Timestamp, "DATETIME25.6"),
    moment(TimestampTz, Timestamp, "DATETIME25.6", Always, Code::ZoneLost,
           "a SAS datetime has no zone"),
    moment(SmallDateTime, Timestamp, "DATETIME25.6"),
    text(Interval, FromDws | Safe, Fixed, Code::TypeAsText,
         "months and days are no number of seconds", kAnySize, 128),
    moment(Interval, Timestamp, "DATETIME25.6", Always, Code::TypeRespelt,
           "SAS/ACCESS reads it as a number of seconds"),
    capped(Json, "$n.", Code::TypeAsText),
    capped(Jsonb, "$n.", Code::TypeAsText),
    capped(Variant, "", Code::TypeAsText),
    text(Void, Always, Fixed, Code::TypeRespelt, "the column holds only NULL", kAnySize, 1),
    capped(Array, "", Code::TypeAsText),
    capped(Map, "", Code::TypeAsText),
    capped(Struct, "", Code::TypeAsText),
    capped(Union, "", Code::TypeAsText),
    capped(Other, "$n.", Code::TypeAsText),
    capped(Unknown, "$n.", Code::TypeAsText),
});
static_assert(std::ranges::is_sorted(kRules, {}, &TypeRule::from));

}  // namespace

std::span<const TypeRule> typeRules() { return kRules; }

}  // namespace ddlport::sas
