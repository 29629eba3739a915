#include "model/type.h"

#include <array>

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
      return type.size < 0 ? Digits{131072, 16383} : Digits{type.size - type.scale, type.scale};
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
  constexpr std::array<Text, kTypeKinds> kNames{
      "boolean",     "int8",          "uint8",    "int16",  "int32", "int64",   "float32",
      "float64",     "decimal",       "money",    "number", "char",  "varchar", "nvarchar",
      "string",      "binary",        "blob",     "date",   "time",  "timetz",  "timestamp",
      "timestamptz", "smalldatetime", "interval", "json",   "jsonb", "variant", "void",
      "array",       "map",           "struct",   "union",  "other", "unknown"};
  return kNames[static_cast<size_t>(kind)];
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
    return narrow.kind < Json && !narrow.is(Binary, Blob) && wide.size >= 64;
  }
  if (wide.isNumber() && narrow.isNumber()) return holdsNumber(wide, narrow);
  if (wide.is(Json, Jsonb)) return narrow.isNested() || narrow.is(Json, Jsonb, Variant);
  if (wide.is(Binary, Blob)) return narrow.is(Binary, Blob);
  if (wide.is(Timestamp, TimestampTz) && narrow.is(Date, SmallDateTime)) return true;
  if (wide.kind != narrow.kind || wide.members.size() != narrow.members.size()) return false;
  for (size_t i = 0; i < wide.members.size(); ++i) {
    if (!holdsAll(wide.members[i].type, narrow.members[i].type, lengthFactor)) return false;
  }
  return wide.size < 0 || wide.size >= (narrow.size < 0 ? 6 : narrow.size);
}

}  // namespace ddlport
