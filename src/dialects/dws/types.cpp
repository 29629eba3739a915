// The type table into DWS. Rows are in the order of their source kinds; the first that fits wins.
#include <algorithm>
#include <array>

#include "dialects/dws/dws.h"

namespace ddlport::dws {
namespace {

using enum TypeKind;
using enum Sizing;
using namespace fact;

constexpr int kLongest = 10485760;
constexpr const char* kBytes = "DWS counts bytes, not characters";
constexpr const char* kNoFileType = "an ORC foreign table has no such type";
constexpr const char* kNested =
    "it reads ARRAY, MAP and STRUCT in ORC or Parquet only with `dws.json-columns`";
constexpr const char* kNoJsonb = "DWS has JSONB from 8.1.2, so the JSON is text";
constexpr const char* kOldBytea = "it has BYTEA in ORC and Parquet only from 9.1.0.100";

constexpr TypeRule asText(TypeKind from, std::uint32_t when, const char* reason) {
  return {from, when, String, Fixed, diag::TypeAsText, reason};
}
constexpr TypeRule asJson(TypeKind from, std::uint32_t when, TypeKind to) {
  return {from, when, to, Fixed, diag::NestedAsJson, "DWS has no such nested type"};
}

constexpr std::array kRules = std::to_array<TypeRule>({
    {Boolean, Always, Boolean},
    {Int8, Always, Int16, Fixed, diag::IntegerWidened, "TINYINT is 0 to 255 in DWS"},
    {UInt8, Always, Int16, Fixed, diag::IntegerWidened, "ORC's one-byte integer is signed"},
    {Int16, Always, Int16},
    {Int32, Always, Int32},
    {Int64, Always, Int64},
    {Float32, Export, Float32},
    {Float32, Always, Float32, Fixed, diag::FloatInexact, "a bare FLOAT has eight bytes in DWS"},
    {Float64, Always, Float64},
    {Decimal, Always, Decimal, Keep, kNoLoss, "", 38},
    {Decimal, Always, String, Fixed, diag::NumberAsText, "a foreign column stops at 38 digits"},
    {Money, Vendor, Decimal, Fixed, diag::FractionLost,
     "a bare NUMERIC becomes (38,0) in a foreign table"},
    {Money, Safe, Decimal, Fixed, diag::TypeRespelt, "MONEY is a 64-bit count of hundredths",
     kAnySize, 19, 2},
    {SasNumber, Vendor, Int16, Fixed, diag::FractionLost, "SAS/ACCESS goes by the format's width",
     4},
    {SasNumber, Vendor, Int32, Fixed, diag::FractionLost, "SAS/ACCESS goes by the format's width",
     9},
    {SasNumber, Vendor, Int64, Fixed, diag::FractionLost, "SAS/ACCESS goes by the format's width",
     18},
    {SasNumber, Always, Float64, Fixed, kNoLoss, "a format only says how a number is shown"},
    {Char, Export, Char, Keep, kNoLoss, "", kLongest},
    {Char, Export, String},
    {Char, Vendor, Char, Keep, diag::LengthInBytes, kBytes, kLongest},
    {Char, Orc, Char, Bytes, diag::LengthWidened,
     "DWS counts bytes, and reads ORC's char only as CHAR", kLongest},
    {Char, Always, Varchar, Bytes, diag::LengthWidened, kBytes, kLongest},
    {Char, Always, Varchar, Fixed, diag::LengthDropped, kBytes},
    {Varchar, Export, Varchar, Keep, kNoLoss, "", kLongest},
    {Varchar, Export, String},
    {Varchar, Vendor, Varchar, Keep, diag::LengthInBytes, kBytes, kLongest},
    {Varchar, FromSas, Varchar, Bytes, diag::LengthWidened,
     "a byte of SAS's encoding may take several in UTF-8", kLongest},
    {Varchar, Always, Varchar, Bytes, diag::LengthWidened, kBytes, kLongest},
    {Varchar, Always, Varchar, Fixed, diag::LengthDropped, kBytes},
    {NVarchar, Always, String, Fixed, kNoLoss, kNoFileType},
    {String, Always, String},
    unavailable(Binary, Columnar | OldDws, kOldBytea),
    unavailable(Binary, TextFiles, "BINARY is base64 in text files, which BYTEA does not decode"),
    {Binary, Always, Binary},
    unavailable(Blob, OldDws, kOldBytea),
    {Blob, Always, Binary, Fixed, diag::TypeRespelt, kNoFileType},
    {Date, Export, Timestamp, Fixed, diag::DateGainsTime,
     "DWS writes a DATE to ORC as a timestamp"},
    {Date, Foreign | Td, Timestamp, Fixed, diag::DateRefused,
     "a TD-mode foreign table refuses DATE", kAnySize, 0},
    {Date, Orc | MySql | Safe, Timestamp, Fixed, diag::DateRefused,
     "a MySQL-mode DATE may not read ORC", kAnySize, 0},
    {Date, Ora, Date, Fixed, diag::DateGainsTime, "in ORA mode DATE is TIMESTAMP(0)"},
    {Date, Always, Date},
    asText(Time, Export, kNoFileType),
    unavailable(Time, Columnar, "it has no TIME in ORC and Parquet"),
    {Time, Always, Time},
    asText(TimeTz, Always, kNoFileType),
    {Timestamp, FromHive, Timestamp, Fixed, diag::NanosecondsCut, "DWS keeps microseconds"},
    unavailable(Timestamp, FromSpark | Columnar,
                "it reads only Spark's TIMESTAMP from ORC and Parquet, not TIMESTAMP_NTZ"),
    {Timestamp, Always, Timestamp},
    {TimestampTz, Owned | Safe, TimestampTz, Fixed, kNoLoss, "the source type is an instant"},
    {TimestampTz, Always, Timestamp, Fixed, diag::ZoneLost, "foreign tables have no time zones"},
    {SmallDateTime, Always, Timestamp},
    {Interval, Export | Vendor, Varchar, Fixed, diag::TypeAsText, kNoFileType, kAnySize, 128},
    asText(Interval, Export, kNoFileType),
    unavailable(Interval, Foreign, "it cannot read Spark's INTERVAL"),
    asText(Interval, Always, "Spark's intervals are spelt in a way of their own"),
    asText(Json, Always, kNoFileType),
    asText(Jsonb, Always, kNoFileType),
    unavailable(Variant, Foreign, "it cannot read VARIANT"),
    asText(Variant, NoJsonb, kNoJsonb),
    asJson(Variant, Always, Jsonb),
    unavailable(Void, Columnar, "it cannot read VOID"),
    {Void, Always, String, Fixed, diag::TypeRespelt, "the column holds only NULL"},
    asText(Array, Export, kNoFileType),
    asText(Array, TextFiles, "a nested value is one field of the text"),
    asJson(Array, Columnar | JsonColumns, Json),
    unavailable(Array, Columnar, kNested),
    asText(Array, NoJsonb, kNoJsonb),
    asJson(Array, Always, Jsonb),
    asText(Map, TextFiles, "a nested value is one field of the text"),
    asJson(Map, Columnar | JsonColumns, Json),
    unavailable(Map, Columnar, kNested),
    asText(Map, NoJsonb, kNoJsonb),
    asJson(Map, Always, Jsonb),
    asText(Struct, TextFiles, "a nested value is one field of the text"),
    asJson(Struct, Columnar | JsonColumns, Json),
    unavailable(Struct, Columnar, kNested),
    asText(Struct, NoJsonb, kNoJsonb),
    asJson(Struct, Always, Jsonb),
    asText(Union, TextFiles, "a nested value is one field of the text"),
    unavailable(Union, Foreign, "it cannot read UNIONTYPE"),
    asText(Union, NoJsonb, kNoJsonb),
    asJson(Union, Always, Jsonb),
    asText(Other, Export, kNoFileType),
    unavailable(Other, Foreign, "it cannot read this type"),
    asText(Other, Always, "DWS has no such type"),
    asText(Unknown, Always, kNoFileType),
});
static_assert(std::ranges::is_sorted(kRules, {}, &TypeRule::from));

}  // namespace

std::span<const TypeRule> typeRules() { return kRules; }

}  // namespace ddlport::dws
