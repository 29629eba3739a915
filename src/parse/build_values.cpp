#include "parse/build.h"

namespace ddlport {
namespace {

using Kind = Value::Kind;

Value fromWord(const Reader& reader, Sql::ConstantContext* constant) {
  const Text word = token(constant->word).text();
  if (constant->string != nullptr) {
    return isOneOf(word, "date timestamp timestamp_ntz")
               ? Value{Kind::String, buildText(reader, constant->string)}
               : Value{};
  }
  if (isOneOf(word, "true false")) return {Kind::Boolean, reader.arena().lower(word)};
  if (isOneOf(word, "current_date curdate")) return {Kind::Today};
  if (isOneOf(word,
              "current_timestamp now sysdate localtimestamp pg_systimestamp transaction_timestamp"))
    return {Kind::Now};
  if (sameWord(word, "current_user")) return {Kind::User};
  // Hive's and Spark's typed numbers, such as 10L.
  const size_t digits = word.find_first_not_of("0123456789");
  return digits > 0 && isOneOf(word.substr(digits), "y s l d f bd")
             ? Value{Kind::Number, word.substr(0, digits)}
             : Value{};
}

/// A cast that would round or cut the constant is part of its value, so it cannot be left out.
Value cast(Value value, const Type& type) {
  if (value.kind == Kind::Now && type.is(TypeKind::Date)) return {Kind::Today};
  if (value.kind == Kind::String && value.text == "now" && !type.isText()) {
    return type.is(TypeKind::Date)                               ? Value{Kind::Today}
           : type.is(TypeKind::Timestamp, TypeKind::TimestampTz) ? Value{Kind::Now}
                                                                 : Value{};
  }
  if (value.kind == Kind::Today || value.kind == Kind::Now) return type.isText() ? Value{} : value;
  const size_t point = value.text.find('.');
  const size_t fraction = point == Text::npos ? 0 : value.text.size() - point - 1;
  const bool rounds =
      fraction > 0 && (type.isInteger() || (type.is(TypeKind::Decimal) && type.size >= 0 &&
                                            std::cmp_less(type.scale, fraction)));
  const bool cuts = type.isText() && type.size >= 0 && std::cmp_less(type.size, value.text.size());
  return rounds || cuts || type.isNested() ? Value{} : value;
}

Value evaluate(const Reader& reader, Sql::ConstantContext* constant) {
  Value value{Kind::Null};
  if (constant->inner != nullptr) {
    value = evaluate(reader, constant->inner);
  } else if (constant->number != nullptr) {
    const Text digits = token(constant->number).text();
    const bool leadingPoint = constant->point != nullptr || digits[0] == '.';
    value = {Kind::Number,
             reader.arena().cat(leadingPoint ? "0" : "", constant->point != nullptr ? "." : "",
                                digits.substr(0, digits.find_last_of("0123456789") + 1))};
  } else if (constant->word != nullptr) {
    value = fromWord(reader, constant);
  } else if (constant->string != nullptr) {
    const bool bits = contains("bBxX", token(constant->string->start).text()[0]);
    value = bits ? Value{} : Value{Kind::String, buildText(reader, constant->string)};
  }
  if (constant->sign != nullptr && value.kind != Kind::Number) return {};
  if (constant->sign != nullptr && token(constant->sign).text() == "-")
    value.text = reader.arena().cat('-', value.text);
  for (Sql::DataTypeContext* type : constant->casts) {
    if (value.kind != Kind::Null) value = cast(value, buildType(reader, type, true));
  }
  return value;
}

}  // namespace

const Value* buildValue(Reader& reader, Sql::ExpressionContext* expression) {
  Sql::ConstantContext* constant = reader.asConstant(expression);
  Value value = constant != nullptr ? evaluate(reader, constant) : Value{};
  if (value.kind >= Kind::Today) value.text = sqlOf(reader, tokensOf(expression));
  value.span = spanOf(expression);
  return reader.arena().make(value);
}

}  // namespace ddlport
