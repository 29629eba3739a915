// How SAS is spelt.
#include <keywords.h>
#include <kinds.h>
#include <session.h>

#include <algorithm>

#include "dialects/sas/sas.h"

namespace ddlport::sas {
namespace {

using enum TypeKind;

/// Every number is the same eight bytes, whatever its type's name and size.
constexpr std::array kTypes = std::to_array<TypeName>({
    {"char", Varchar, 1, kLongestChar, 8},
    {"character", Varchar, 1, kLongestChar, 8},
    {"varchar", Varchar, 1, kLongestChar, 8},
    {"num", SasNumber, 0, 1000, -1, true},
    {"numeric", SasNumber, 0, 1000, -1, true},
    {"int", SasNumber, 0, 1000},
    {"integer", SasNumber, 0, 1000},
    {"smallint", SasNumber, 0, 1000},
    {"dec", SasNumber, 0, 1000, -1, true},
    {"decimal", SasNumber, 0, 1000, -1, true},
    {"float", SasNumber, 0, 1000, -1, true},
    {"real", SasNumber},
    {"double precision", SasNumber},
    {"double", SasNumber},
    {"date", Date},
});

void refineType(Type& type) {
  if (type.is(SasNumber)) type.size = type.scale = -1;
}

/// A macro variable's name has no case.
Assigned assign(Text name) { return {{lower(name)}}; }

Text decodeString(Text token, bool /*escaping*/, Arena& arena) { return undouble(token, arena); }

bool needsQuotes(Text name) {
  return isDigit(name[0]) || !std::ranges::all_of(name, [](char c) { return isWordChar(c); });
}

constexpr std::array kOperators = std::to_array<OperatorRank>({
    {tok::EQ, "="},
    {tok::SIGN, "+ -"},
    {tok::POWER_OP, "**"},
    {tok::STAR, "*"},
    {tok::PRODUCT_OP, "/"},
    {tok::CONCAT_OP, "|| !!"},
    {tok::EQUALITY, "< <= > >= <> ^= ~= =* ?"},
    {tok::NOT_OP, "^ ~"},
    {tok::AND_OP, "&"},
    {tok::OR_OP, "| !"},
});

ExpressionForms expressionForms(const Options& /*options*/) {
  return {.extraStates = "missing", .missingNumber = true};
}

}  // namespace

const Syntax& syntax() {
  static const Syntax kSyntax = [] {
    Syntax syntax{.dialect = Dialect::Sas,
                  .title = "SAS",
                  .lexer = kSasLexer,
                  .kinds = kinds::kSas,
                  .session = session::kSas,
                  .nestedComments = false,
                  .doubleQuotesHoldMacros = true,
                  .defaultSchema = "work",
                  .echoesProgram = true,
                  .enforcesKeys = true,
                  .takesNullOption = true,
                  .hasDisplayFormats = true,
                  .passwordOptions = "read write alter",
                  .typeNames = kTypes,
                  .readBlock = readBlock,
                  .settleStatements = openPassThroughs,
                  .assign = assign,
                  .decodeString = decodeString,
                  .needsQuotes = needsQuotes,
                  .refineType = refineType,
                  .build = build};
    // These would start a constraint, or an expression.
    syntax.reserved.addAll("case constraint check unique distinct primary foreign not like",
                           Reserved::Sometimes);
    syntax.expressionForms = expressionForms;
    syntax.index({keywords::kCommon, keywords::kSas}, kOperators);
    return syntax;
  }();
  return kSyntax;
}

}  // namespace ddlport::sas
