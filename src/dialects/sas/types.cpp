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
                          TypeLoss report = kNoLoss, const char* reason = "", int upTo = kAnySize) {
  return {from, when, SasNumber, Fixed, report, reason, upTo, -1, -1, format};
}
constexpr TypeRule moment(TypeKind from, TypeKind to, Text format, std::uint32_t when = Always,
                          TypeLoss report = kNoLoss, const char* reason = "") {
  return {from, when, to, Fixed, report, reason, kAnySize, -1, -1, format};
}
constexpr TypeRule text(TypeKind from, std::uint32_t when, Sizing sizing, TypeLoss report,
                        const char* reason, int upTo = kAnySize, int size = -1) {
  return {from, when, Varchar, sizing, report, reason, upTo, size, -1, "$n."};
}
constexpr TypeRule capped(TypeKind from, Text format, TypeLoss report = kNoLoss) {
  return {from, Always, Varchar, Capped, report, kCappedReason, kAnySize, -1, -1, format};
}
constexpr TypeRule longest(TypeKind from) {
  return text(from, Always, Fixed, diag::LengthInBytes,
              "a SAS character variable stops at 32767 bytes", kAnySize - 1, kLongestChar);
}

constexpr std::array kRules = std::to_array<TypeRule>({
    number(Boolean, "1."),
    number(Int8, "4."),
    number(UInt8, "4."),
    number(Int16, "6."),
    number(Int32, "11."),
    number(Int64, "20.", Vendor, diag::DigitsLost, kDigits),
    text(Int64, Safe, Fixed, diag::NumberAsText, kDigits, kAnySize, 20),
    number(Float32, ""),
    number(Float64, ""),
    number(Decimal, "w.d", Always, kNoLoss, "", 15),
    number(Decimal, "w.d", Vendor, diag::DigitsLost, kDigits, kAnySize - 1),
    number(Decimal, "", Vendor, diag::DigitsLost, kDigits),
    text(Decimal, Safe, Digits, diag::NumberAsText, kDigits, kAnySize - 1),
    capped(Decimal, "$n.", diag::NumberAsText),
    number(Money, "21.2", Vendor, diag::DigitsLost, kDigits),
    text(Money, Safe, Fixed, diag::NumberAsText, kDigits, kAnySize, 32),
    text(Char, FromDws, Keep, kNoLoss, "", kLongestChar),
    text(Char, Vendor, Keep, diag::LengthInBytes, kBytes, kLongestChar),
    text(Char, Safe, Bytes, diag::LengthWidened, kBytes, kLongestChar),
    longest(Char),
    capped(Char, "$n."),
    text(Varchar, FromDws, Keep, kNoLoss, "", kLongestChar),
    text(Varchar, Vendor, Keep, diag::LengthInBytes, kBytes, kLongestChar),
    text(Varchar, Safe, Bytes, diag::LengthWidened, kBytes, kLongestChar),
    longest(Varchar),
    capped(Varchar, "$n."),
    text(NVarchar, Vendor, Keep, diag::LengthInBytes, kBytes, kLongestChar),
    text(NVarchar, Safe, Bytes, diag::LengthWidened, kBytes, kLongestChar),
    longest(NVarchar),
    capped(NVarchar, "$n."),
    capped(String, "$n."),
    capped(Binary, "$HEX32767."),
    capped(Blob, "$HEX32767."),
    moment(Date, Timestamp, "DATETIME25.6", FromDws | Ora, diag::DateGainsTime,
           "in ORA mode DATE is TIMESTAMP(0)"),
    moment(Date, Date, "DATE9."),
    moment(Time, Time, "TIME15.6"),
    text(TimeTz, Always, Fixed, diag::TypeAsText, "a SAS time has no zone", kAnySize, 32),
    moment(Timestamp, Timestamp, "DATETIME25.6", FromHive, diag::NanosecondsCut,
           "a SAS datetime is a double"),
    moment(Timestamp, Timestamp, "DATETIME25.6"),
    moment(TimestampTz, Timestamp, "DATETIME25.6", Always, diag::ZoneLost,
           "a SAS datetime has no zone"),
    moment(SmallDateTime, Timestamp, "DATETIME25.6"),
    text(Interval, FromDws | Safe, Fixed, diag::TypeAsText,
         "months and days are no number of seconds", kAnySize, 128),
    moment(Interval, Timestamp, "DATETIME25.6", Always, diag::TypeRespelt,
           "SAS/ACCESS reads it as a number of seconds"),
    capped(Json, "$n.", diag::TypeAsText),
    capped(Jsonb, "$n.", diag::TypeAsText),
    capped(Variant, "", diag::TypeAsText),
    text(Void, Always, Fixed, diag::TypeRespelt, "the column holds only NULL", kAnySize, 1),
    capped(Array, "", diag::TypeAsText),
    capped(Map, "", diag::TypeAsText),
    capped(Struct, "", diag::TypeAsText),
    capped(Union, "", diag::TypeAsText),
    capped(Other, "$n.", diag::TypeAsText),
    capped(Unknown, "$n.", diag::TypeAsText),
});
static_assert(std::ranges::is_sorted(kRules, {}, &TypeRule::from));

}  // namespace

std::span<const TypeRule> typeRules() { return kRules; }

}  // namespace ddlport::sas
