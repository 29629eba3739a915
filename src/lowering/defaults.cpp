// Fits a DEFAULT to the type that its column has in the target.
#include <algorithm>
#include <chrono>

#include "lowering/passes.h"

namespace ddlport {
namespace {

using Kind = Value::Kind;

bool allDigits(Text text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return isDigit(c); });
}

bool isInRange(std::int64_t value, const Type& type) {
  if (type.is(TypeKind::Int8)) return std::in_range<std::int8_t>(value);
  if (type.is(TypeKind::Int16)) return std::in_range<std::int16_t>(value);
  return !type.is(TypeKind::Int32) || std::in_range<std::int32_t>(value);
}

std::optional<Value> asNumber(Text text, const Type& type) {
  text = trim(text);
  const Text digits = text.substr(text.starts_with('-') ? 1 : 0);
  const Text whole = digits.substr(0, digits.find('.'));
  const Text fraction = whole.size() < digits.size() ? digits.substr(whole.size() + 1) : "0";
  const bool plain = allDigits(whole) && allDigits(fraction);
  double approximate = 0;
  const char* end = text.data() + text.size();
  if (type.isFloat() && isDigit(whole.empty() ? ' ' : whole[0])) {
    const auto [stop, error] = std::from_chars(text.data(), end, approximate);
    return stop == end && error == std::errc() ? std::optional(Value{Kind::Number, text})
                                               : std::nullopt;
  }
  if (!plain) return std::nullopt;
  const size_t needed = fraction.find_last_not_of('0') + 1;
  if (type.is(TypeKind::Decimal)) {
    const size_t wholeDigits = whole.size() - std::min(whole.find_first_not_of('0'), whole.size());
    const bool fits = type.size < 0 || (std::cmp_less_equal(wholeDigits, type.size - type.scale) &&
                                        std::cmp_less_equal(needed, type.scale));
    return fits ? std::optional(Value{Kind::Number, text}) : std::nullopt;
  }
  const Text integer = text.substr(0, text.find('.'));
  std::int64_t value = 0;
  const bool parsed =
      std::from_chars(integer.data(), integer.data() + integer.size(), value).ec == std::errc();
  const bool isWhole = parsed && needed == 0;
  if (!isWhole || !isInRange(value, type)) return std::nullopt;
  return Value{Kind::Number, integer};
}

/// Whether `text` has a digit wherever `shape` has a 9, and its other characters elsewhere.
bool hasShape(Text text, Text shape) {
  return std::ranges::equal(text, shape,
                            [](char c, char s) { return s == '9' ? isDigit(c) : c == s; });
}

/// Only the ISO forms mean the same in every engine.
std::optional<Value> asMoment(Text text, const Type& type, Arena& arena) {
  if (hasShape(text, "99999999"))
    text = arena.cat(text.substr(0, 4), '-', text.substr(4, 2), '-', text.substr(6));
  if (!hasShape(text.substr(0, 10), "9999-99-99")) return std::nullopt;
  const auto number = [&](size_t at, size_t size) {
    return toInt(text.substr(at, size)).value_or(0);
  };
  using namespace std::chrono;
  if (!(year(number(0, 4)) / number(5, 2) / number(8, 2)).ok()) return std::nullopt;
  if (text.size() == 10)
    return Value{Kind::String, type.is(TypeKind::Date) ? text : arena.cat(text, " 00:00:00")};
  const Text time = text.substr(10);
  const bool valid =
      hasShape(time, Text(" 99:99:99.999999").substr(0, std::max<size_t>(time.size(), 9))) &&
      time.size() != 10 && number(11, 2) < 24 && number(14, 2) < 60 && number(17, 2) < 60;
  return valid && !type.is(TypeKind::Date) ? std::optional(Value{Kind::String, text})
                                           : std::nullopt;
}

std::optional<Value> translate(const Value& value, const Type& type, const Lowering& job) {
  const bool moment = type.is(TypeKind::Date, TypeKind::Timestamp, TypeKind::TimestampTz);
  if (value.kind == Kind::Today || value.kind == Kind::Now) {
    if (!moment) return std::nullopt;
    const bool today = value.kind == Kind::Today || type.is(TypeKind::Date);
    return today ? Value{Kind::Today, "CURRENT_DATE"} : Value{Kind::Now, "CURRENT_TIMESTAMP"};
  }
  if (value.kind == Kind::User && type.is(TypeKind::String))
    return Value{Kind::User, job.target().semantics.currentUser};
  if (!value.isConstant()) return std::nullopt;
  if (type.isNumber()) return asNumber(value.text, type);
  if (moment) return asMoment(value.text, type, job.arena);
  if (type.is(TypeKind::Boolean) && isOneOf(value.text, "true t yes y on 1"))
    return Value{Kind::Boolean, "true"};
  if (type.is(TypeKind::Boolean) && isOneOf(value.text, "false f no n off 0"))
    return Value{Kind::Boolean, "false"};
  const size_t length =
      job.target().names.countsBytes ? value.text.size() : countCharacters(value.text);
  if (type.isText() && (type.size < 0 || std::cmp_less_equal(length, type.size)))
    return Value{Kind::String, value.text};
  return std::nullopt;
}

}  // namespace

bool meansNull(const Value& value, const Lowering& job) {
  if (value.kind == Kind::Null) return true;
  const auto emptyIsNull = job.source().semantics.emptyStringIsNull;
  const bool isEmptyString = value.kind == Kind::String && value.text.empty();
  if (!isEmptyString || job.staysInDialect()) return false;
  return emptyIsNull != nullptr && emptyIsNull(job.options);
}

void mapDefaults(TablePlan& table, const Lowering& job,
                 const std::function<Text(const Column&)>& whyNot) {
  for (Column& column : table.columns) {
    if (column.defaultValue == nullptr) continue;
    const Value source = *column.defaultValue;
    if (meansNull(source, job)) {
      column.defaultValue = nullptr;
      continue;
    }
    // Any engine knows its own expressions.
    const bool needsNoFitting = !source.isConstant() || job.target().semantics.convertsDefaults;
    const bool asWritten = job.staysInDialect() && needsNoFitting;
    std::optional<Value> value = asWritten ? source : translate(source, column.type, job);
    Text why = source.kind == Kind::Other ? "expressions are not translated"
                                          : "its value does not carry over to the new type";
    if (value) {
      value->span = source.span;
      column.defaultValue = job.arena.make(*value);
      why = whyNot(column);
    }
    if (why.empty()) continue;
    job.report(diag::DefaultDropped, source.span, column.name, why);
    column.defaultValue = nullptr;
  }
}

}  // namespace ddlport
