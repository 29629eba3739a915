#include "types/type.h"

#include "base/arena.h"

namespace ddlport {
namespace {

/// Digits before and after the point that an exact number may need.
struct Digits {
  int whole;
  int fraction;
};

Digits digitsOf(const Type& type) {
  switch (type.kind) {
    case TypeKind::Int8:
    case TypeKind::UInt8:
      return {3, 0};
    case TypeKind::Int16:
      return {5, 0};
    case TypeKind::Int32:
      return {10, 0};
    case TypeKind::Int64:
      return {19, 0};
    case TypeKind::Money:
      return {17, 2};
    default:
      constexpr Digits kBareNumeric{131072, 16383};
      return type.size < 0 ? kBareNumeric : Digits{type.size - type.scale, type.scale};
  }
}

bool holdsNumber(const Type& wide, const Type& narrow) {
  if (narrow.isFloat()) {
    return wide.isFloat() && (!wide.is(TypeKind::Float32) || narrow.is(TypeKind::Float32));
  }
  const Digits needed = digitsOf(narrow);
  if (wide.isFloat())
    return needed.whole + needed.fraction <= (wide.is(TypeKind::Float32) ? 6 : 15);
  if (wide.kind == narrow.kind && !wide.is(TypeKind::Decimal)) return true;
  const Digits held = digitsOf(wide);
  // An integer type does not reach the largest number of its digits.
  const int whole = wide.is(TypeKind::Decimal) ? held.whole : held.whole - 1;
  return !wide.is(TypeKind::UInt8) && whole >= needed.whole && held.fraction >= needed.fraction;
}

}  // namespace

Text kindName(TypeKind kind) {
  switch (kind) {
    case TypeKind::Boolean:
      return "boolean";
    case TypeKind::Int8:
      return "int8";
    case TypeKind::UInt8:
      return "uint8";
    case TypeKind::Int16:
      return "int16";
    case TypeKind::Int32:
      return "int32";
    case TypeKind::Int64:
      return "int64";
    case TypeKind::Float32:
      return "float32";
    case TypeKind::Float64:
      return "float64";
    case TypeKind::Decimal:
      return "decimal";
    case TypeKind::Money:
      return "money";
    case TypeKind::SasNumber:
      return "number";
    case TypeKind::Char:
      return "char";
    case TypeKind::Varchar:
      return "varchar";
    case TypeKind::NVarchar:
      return "nvarchar";
    case TypeKind::String:
      return "string";
    case TypeKind::Binary:
      return "binary";
    case TypeKind::Blob:
      return "blob";
    case TypeKind::Date:
      return "date";
    case TypeKind::Time:
      return "time";
    case TypeKind::TimeTz:
      return "timetz";
    case TypeKind::Timestamp:
      return "timestamp";
    case TypeKind::TimestampTz:
      return "timestamptz";
    case TypeKind::SmallDateTime:
      return "smalldatetime";
    case TypeKind::Interval:
      return "interval";
    case TypeKind::Json:
      return "json";
    case TypeKind::Jsonb:
      return "jsonb";
    case TypeKind::Variant:
      return "variant";
    case TypeKind::Void:
      return "void";
    case TypeKind::Array:
      return "array";
    case TypeKind::Map:
      return "map";
    case TypeKind::Struct:
      return "struct";
    case TypeKind::Union:
      return "union";
    case TypeKind::Other:
      return "other";
    case TypeKind::Unknown:
      return "unknown";
  }
  return {};
}

Type respanned(Type type, Span span, Arena& arena) {
  const auto members = arena.array<Field>(type.members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    members[i] = type.members[i];
    members[i].type = respanned(members[i].type, span, arena);
  }
  type.members = members;
  type.span = span;
  return type;
}

bool holdsAll(const Type& wide, const Type& narrow, int lengthFactor) {
  using enum TypeKind;
  if (wide.isText()) {
    if (wide.size < 0) return true;
    if (narrow.isText()) {
      return narrow.size >= 0 &&
             wide.size >= std::int64_t{narrow.size} * (wide.is(NVarchar) ? 1 : lengthFactor);
    }
    if (narrow.isNumber() && !narrow.isFloat())
      return wide.size >= digitsOf(narrow).whole + digitsOf(narrow).fraction + 3;
    constexpr int kLongestShortValue = 64;
    const bool isShort = narrow.isFloat() || narrow.isTemporal() || narrow.is(Boolean, Interval);
    return isShort && wide.size >= kLongestShortValue;
  }
  if (wide.isNumber() && narrow.isNumber()) return holdsNumber(wide, narrow);
  if (wide.is(Json, Jsonb)) return narrow.isNested() || narrow.is(Json, Jsonb, Variant);
  if (wide.is(Binary, Blob)) return narrow.is(Binary, Blob);
  if (wide.is(Timestamp, TimestampTz) && narrow.is(Date, SmallDateTime)) return true;
  if (wide.kind != narrow.kind || wide.members.size() != narrow.members.size()) return false;
  for (size_t i = 0; i < wide.members.size(); ++i) {
    if (!holdsAll(wide.members[i].type, narrow.members[i].type, lengthFactor)) return false;
  }
  constexpr int kUsualFractionDigits = 6;
  return wide.size < 0 || wide.size >= (narrow.size < 0 ? kUsualFractionDigits : narrow.size);
}

}  // namespace ddlport
