#include "syntax/operators.h"

#include <array>
#include <span>

namespace ddlport {
namespace {

/// The lexers give an operator in pieces, as `>>` also closes two types. The reader joins a piece
/// to the one before it, so all but the last piece of a spelling must be a spelling too.
struct Rank {
  tok::Type token;
  Text spellings;
};

constexpr std::array kHive = std::to_array<Rank>({
    {tok::EQ, "="},
    {tok::SIGN, "+ -"},
    {tok::BIT_NOT_OP, "~"},
    {tok::POWER_OP, "^"},
    {tok::STAR, "*"},
    {tok::PRODUCT_OP, "/ %"},
    {tok::CONCAT_OP, "||"},
    {tok::BIT_AND_OP, "&"},
    {tok::BIT_OR_OP, "|"},
    {tok::TIGHT_COMPARISON, "< <= > >="},
    {tok::EQUALITY, "== <> != <=>"},
    {tok::NOT_OP, "!"},
});

constexpr std::array kSpark = std::to_array<Rank>({
    {tok::TIGHT_EQ, "="},
    {tok::SIGN, "+ -"},
    {tok::BIT_NOT_OP, "~"},
    {tok::STAR, "*"},
    {tok::PRODUCT_OP, "/ %"},
    {tok::SUM_OP, "||"},
    {tok::SHIFT_OP, "<< >> >>>"},
    {tok::BIT_AND_OP, "&"},
    {tok::BIT_XOR_OP, "^"},
    {tok::BIT_OR_OP, "|"},
    {tok::TIGHT_COMPARISON, "< <= > >= == <> != <=> !< !>"},
    {tok::NOT_OP, "!"},
    {tok::ARROW, "->"},
    {tok::NAMES_ARGUMENT, "=>"},
});

constexpr std::array kDws = std::to_array<Rank>({
    {tok::EQ, "="},
    {tok::SIGN, "+ -"},
    {tok::POWER_OP, "^"},
    {tok::STAR, "*"},
    {tok::PRODUCT_OP, "/ %"},
    {tok::COMPARISON, "< <= > >= <> != ^="},
    {tok::EQUALITY, "<=>"},
    {tok::NAMES_ARGUMENT, "=>"},
    {tok::OPERATOR,
     "|| & | # ~ @ ! !! ? << >> <<= >>= |/ ||/ ~* !~ !~* ~~ ~~* !~~ !~~* ~= -> ->> #> #>> #- ?| ?& "
     "?# ?- @> <@ @@ @@@ && &< &> -| -|- ## <^ >^ <<| |> |>> &<|"},
});

constexpr std::array kSas = std::to_array<Rank>({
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

std::span<const Rank> ranksOf(Dialect dialect) {
  switch (dialect) {
    case Dialect::Hive:
      return kHive;
    case Dialect::Spark:
      return kSpark;
    case Dialect::Dws:
      return kDws;
    case Dialect::Sas:
      return kSas;
    case Dialect::Json:
      break;
  }
  return {};
}

}  // namespace

tok::Type operatorToken(Dialect dialect, Text spelling) {
  for (const Rank& rank : ranksOf(dialect)) {
    if (spelling == rank.spellings || isOneOf(spelling, rank.spellings)) return rank.token;
  }
  return tok::NONE;
}

tok::Type tokenOfIs(Dialect dialect, const Options& options) {
  // As in PostgreSQL before 9.5, it comes after the arithmetic but before the comparisons.
  if (dialect == Dialect::Dws) return tok::TIGHT_IS;
  if (dialect == Dialect::Hive && options.hiveVersion < 4) return tok::TIGHTEST_IS;
  return tok::IS;
}

}  // namespace ddlport
