// The type table into Hive and Spark. Rows are in the order of their source kinds; the first that
// fits wins.
#include <algorithm>
#include <array>

#include "dialects/lake/lake.h"

namespace ddlport::lake {
namespace {

using enum TypeKind;
using enum Sizing;
using namespace fact;

constexpr const char* kNone = "Hive and Spark have no such type";
constexpr const char* kSparkOnly = "only Spark's own formats have it";
constexpr const char* kByWidth = "SAS/ACCESS goes by the format's width";
constexpr const char* kInstant = "Spark's TIMESTAMP is an instant";
constexpr const char* kNoDefault = "Spark 3.5 refuses a DEFAULT on VARCHAR";
constexpr const char* kNoNtzPartition = "Spark 3.5 refuses TIMESTAMP_NTZ partitions";

constexpr TypeRule asText(TypeKind from, std::uint32_t when, const char* reason) {
  return {from, when, String, Fixed, diag::TypeAsText, reason};
}

/// `kPlain` is the kind that the target spells TIMESTAMP.
template <TypeKind kPlain>
constexpr std::array kRules = std::to_array<TypeRule>({
    {Boolean, Always, Boolean},
    {Int8, Always, Int8},
    {UInt8, Always, Int16, Fixed, diag::IntegerWidened, "TINYINT is 0 to 255 in DWS"},
    {Int16, Always, Int16},
    {Int32, Always, Int32},
    {Int64, Always, Int64},
    {Float32, Always, Float32},
    {Float64, Always, Float64},
    {Decimal, Always, Decimal, Keep, kNoLoss, "", 38},
    {Decimal, Foreign | Columnar | FromDws | Unexported, Decimal, Fixed, diag::TypeRespelt,
     "a foreign table's bare NUMERIC is (38,0)", kAnySize, 38, 0},
    {Decimal, Always, String, Fixed, diag::NumberAsText, "DECIMAL stops at 38 digits"},
    {Money, Vendor, Int64, Fixed, diag::FractionLost, "the vendor's row has no cents"},
    {Money, Safe, Decimal, Fixed, diag::TypeRespelt, "MONEY is a 64-bit count of hundredths",
     kAnySize, 19, 2},
    {SasNumber, Vendor, Int8, Fixed, diag::FractionLost, kByWidth, 2},
    {SasNumber, Vendor, Int16, Fixed, diag::FractionLost, kByWidth, 4},
    {SasNumber, Vendor, Int32, Fixed, diag::FractionLost, kByWidth, 9},
    {SasNumber, Vendor, Int64, Fixed, diag::FractionLost, kByWidth, 18},
    {SasNumber, Always, Float64, Fixed, kNoLoss, "a format only says how a number is shown"},
    {Char, Always, Char, Keep, kNoLoss, "", 255},
    {Char, Always, String, Fixed, diag::LengthDropped, "Hive's CHAR stops at 255"},
    {Varchar, ToSpark | Spark3 | HasDefault, String, Fixed, diag::LengthDropped, kNoDefault},
    {Varchar, Same | ToSpark | Spark3 | HasDefault, String, Fixed, diag::LengthDropped, kNoDefault},
    {Varchar, Always, Varchar, Keep, kNoLoss, "", 65535},
    {Varchar, Always, String, Fixed, diag::LengthDropped,
     "Hive's VARCHAR needs a length of at most 65535", kAnySize - 1},
    {Varchar, Always, String},
    {NVarchar, Always, String, Fixed, diag::LengthDropped, "DWS exports it as text", kAnySize - 1},
    {NVarchar, Always, String},
    {String, Always, String},
    unavailable(Binary, FromDws | TextFiles,
                "BYTEA is hexadecimal in text files, and BINARY base64"),
    unavailable(Binary, Export | OldDws, "DWS exports BYTEA only from 9.1.0.100"),
    {Binary, Always, Binary},
    unavailable(Blob, TextFiles, "large objects are hexadecimal in text files, and BINARY base64"),
    unavailable(Blob, Export | OldDws, "DWS exports BYTEA only from 9.1.0.100"),
    {Blob, Always, Binary},
    {Date, FromDws | ReadOnly | Columnar, Date, Fixed, kNoLoss, "the files hold a date"},
    {Date, FromDws | Ora, kPlain, Fixed, diag::DateGainsTime, "in ORA mode DATE is TIMESTAMP(0)"},
    {Date, Export, kPlain, Fixed, diag::DateGainsTime, "DWS writes a DATE to ORC as a timestamp"},
    {Date, FromDws | Vendor, kPlain, Fixed, diag::DateGainsTime,
     "the vendor's row is for ORA mode"},
    {Date, Always, Date},
    unavailable(Time, Same | Spark3 | Columnar, "Spark 3.5 has no TIME"),
    asText(Time, Same | Spark3, "Spark 3.5 has no TIME"),
    {Time, FromSas, Varchar, Fixed, kNoLoss, "a SASFMT property tells SAS that it is a time",
     kAnySize, 20},
    unavailable(Time, FromSpark | Columnar, "it cannot read Spark's TIME"),
    asText(Time, Always, kNone),
    asText(TimeTz, Always, kNone),
    {Timestamp, ToSpark | Spark3 | PartitionColumn, TimestampTz, Fixed, diag::ZoneGained,
     kNoNtzPartition},
    {Timestamp, Same | ToSpark | Spark3 | PartitionColumn, TimestampTz, Fixed, diag::ZoneGained,
     kNoNtzPartition},
    {Timestamp, FromHive | OwnParquet, Timestamp, Fixed, diag::NanosecondsCut,
     "both are a wall-clock time"},
    unavailable(Timestamp, FromSpark | Columnar, "it misreads Spark's TIMESTAMP_NTZ"),
    {Timestamp, ToSpark, TimestampTz, Fixed, diag::ZoneGained, kInstant},
    {Timestamp, Always, Timestamp},
    {TimestampTz, Same | ToHive | Hive2, Timestamp, Fixed, diag::ZoneLost,
     "Hive 2 has no instants"},
    {TimestampTz, FromHive, TimestampTz, Fixed, diag::NanosecondsCut, kInstant},
    {TimestampTz, Always, kPlain, Fixed, diag::ZoneLost, "the files hold a wall-clock time"},
    {SmallDateTime, ToSpark, TimestampTz, Fixed, diag::ZoneGained, kInstant},
    {SmallDateTime, Always, kPlain},
    {Interval, FromDws | Vendor, Varchar, Fixed, diag::TypeAsText, kNone, kAnySize, 128},
    unavailable(Interval, FromSpark | Columnar, "it cannot read Spark's INTERVAL"),
    asText(Interval, Always, "Hive has no INTERVAL column"),
    asText(Json, Always, kNone),
    asText(Jsonb, Always, kNone),
    {Variant, Same | TableFormat, Variant},
    unavailable(Variant, Same | Spark3 | Foreign, "Spark 3.5 has no VARIANT"),
    asText(Variant, Same | Spark3, "Spark 3.5 has no VARIANT"),
    unavailable(Variant, Foreign, "it cannot read VARIANT"),
    asText(Variant, Always, kSparkOnly),
    {Void, Always, String, Fixed, diag::TypeRespelt, "the column holds only NULL"},
    asText(Array, FromDws, "a DWS array has no fixed depth, and is exported as text"),
    {Array, Always, Array},
    {Map, Always, Map},
    {Struct, Always, Struct},
    unavailable(Union, Foreign, "it cannot read UNIONTYPE"),
    asText(Union, Always, "Spark has no UNIONTYPE"),
    unavailable(Other, FromSpark | Foreign, "it cannot read this type"),
    asText(Other, Always, kNone),
    asText(Unknown, Always, kNone),
});
static_assert(std::ranges::is_sorted(kRules<Timestamp>, {}, &TypeRule::from));

}  // namespace

std::span<const TypeRule> typeRules(Dialect target) {
  return target == Dialect::Spark ? kRules<TimestampTz> : kRules<Timestamp>;
}

}  // namespace ddlport::lake
