// How HiveQL and Spark SQL are spelt.
#include <keywords.h>
#include <kinds.h>
#include <session.h>

#include <algorithm>
#include <array>

#include "dialects/lake/blocks.h"
#include "dialects/lake/lake.h"

namespace ddlport::lake {
namespace {

using enum TypeKind;
constexpr int kRequired = TypeName::kRequired;

constexpr Text kHiveReserved =
    "all alter and array as authorization between bigint binary boolean both by case cast char "
    "column commit conf constraint create cross cube current current_date current_timestamp "
    "cursor database date decimal delete describe distinct double drop else end except exchange "
    "exists extended external extract false fetch float floor following for foreign from full "
    "function grant group grouping having if import in inner insert int integer intersect "
    "interval into is join lateral left less like local macro map merge minus more none not null "
    "of on only or order out outer over partition percent preceding precision preserve primary "
    "procedure range reads reduce references regexp revoke right rlike rollback rollup row rows "
    "select set smallint start table tablesample then timestamp to transform trigger true "
    "truncate unbounded union uniquejoin update user using values varchar when where window with ";

/// Reserved by some versions only.
constexpr Text kHiveSometimesReserved =
    "anti any application check compactionid connector connectors convert ddl dec div force "
    "leading numeric older partialscan pkfk_join prepare qualify real some sync than time "
    "timestamplocaltz trailing unique utc_tmestamp variant ";

/// Reserved under spark.sql.ansi.enforceReservedKeywords.
constexpr Text kSparkSometimesReserved =
    "all and any as authorization both call case cast check collate collation column constraint "
    "create cross current_date current_time current_timestamp current_user distinct else end "
    "escape except execute false fetch filter for foreign from full grant group having identifier "
    "in inner intersect into is join lateral leading left natural not null offset on only or "
    "order outer overlaps percentile_cont percentile_disc primary recursive references right "
    "select session_user some sql table then time to trailing union unique unknown user using "
    "when where with within ";

constexpr std::array kHiveTypes = std::to_array<TypeName>({
    {"boolean", Boolean},
    {"tinyint", Int8},
    {"smallint", Int16},
    {"int", Int32},
    {"integer", Int32},
    {"bigint", Int64},
    {"float", Float32},
    {"real", Float32},
    {"double", Float64},
    {"double precision", Float64},
    {"decimal", Decimal, 1, 38, 10, true},
    {"numeric", Decimal, 1, 38, 10, true},
    {"dec", Decimal, 1, 38, 10, true},
    {"char", Char, 1, 255, kRequired},
    {"varchar", Varchar, 1, 65535, kRequired},
    {"string", String},
    {"binary", Binary},
    {"date", Date},
    {"timestamp", Timestamp},
    {"timestamp with local time zone", TimestampTz},
    {"timestamplocaltz", TimestampTz},
});

constexpr std::array kSparkTypes = std::to_array<TypeName>({
    {"boolean", Boolean},
    {"tinyint", Int8},
    {"byte", Int8},
    {"smallint", Int16},
    {"short", Int16},
    {"int", Int32},
    {"integer", Int32},
    {"bigint", Int64},
    {"long", Int64},
    {"float", Float32},
    {"real", Float32},
    {"double", Float64},
    {"decimal", Decimal, 1, 38, 10, true},
    {"numeric", Decimal, 1, 38, 10, true},
    {"dec", Decimal, 1, 38, 10, true},
    {"char", Char, 0, kAnySize - 1, kRequired},
    {"character", Char, 0, kAnySize - 1, kRequired},
    {"varchar", Varchar, 0, kAnySize - 1, kRequired},
    {"string", String},
    {"binary", Binary},
    {"date", Date},
    {"timestamp", TimestampTz},
    {"timestamp_ltz", TimestampTz},
    {"timestamp_ntz", Timestamp},
    {"timestamp without time zone", Timestamp},
    {"time", Time, 0, 6},
    {"time without time zone", Time, 0, 6},
    {"interval", Interval},
    {"variant", Variant},
    {"void", Void},
    {"geometry", Other},
    {"geography", Other},
});

/// The number that the first `count` characters spell in `base`, if they do.
std::optional<char32_t> numberAt(Text text, size_t count, int base) {
  std::uint32_t value = 0;
  if (text.size() < count) return std::nullopt;
  const char* end = text.data() + count;
  return std::from_chars(text.data(), end, value, base).ptr == end ? std::optional<char32_t>(value)
                                                                   : std::nullopt;
}

/// The UTF-16 unit of an escape such as u00e9, if the text starts with one.
std::optional<char32_t> unitAt(Text text) {
  return text.starts_with('u') ? numberAt(text.substr(1), 4, 16) : std::nullopt;
}

/// Appends the character that starts with `unit`, which may take a second escape. Returns the
/// length of all that follows the first backslash.
size_t appendUtf16(std::string& out, char32_t unit, Text rest) {
  constexpr size_t kLength = Text("u00e9").size();
  // A character beyond U+FFFF is a high surrogate and a low one, with ten of its bits in each.
  constexpr char32_t kHighSurrogates = 0xd800;
  constexpr char32_t kLowSurrogates = 0xdc00;
  constexpr char32_t kSurrogates = 0x400;
  constexpr char32_t kFirstPaired = 0x10000;
  const bool startsPair =
      unit - kHighSurrogates < kSurrogates && rest.substr(kLength).starts_with('\\');
  const std::optional<char32_t> low = startsPair ? unitAt(rest.substr(kLength + 1)) : std::nullopt;
  if (!low || *low - kLowSurrogates >= kSurrogates) {
    appendCodePoint(out, unit);
    return kLength;
  }
  appendCodePoint(
      out, kFirstPaired + ((unit - kHighSurrogates) * kSurrogates) + (*low - kLowSurrogates));
  return (2 * kLength) + 1;
}

/// Appends what the escape after a backslash stands for; returns its length.
template <bool Spark>
size_t appendEscape(std::string& out, Text rest) {
  constexpr size_t kWideDigits = 8;
  constexpr size_t kOctalDigits = 3;
  if (const auto unit = unitAt(rest)) return appendUtf16(out, *unit, rest);
  const bool mayBeWide = Spark && rest[0] == 'U';
  if (const auto wide = mayBeWide ? numberAt(rest.substr(1), kWideDigits, 16) : std::nullopt) {
    appendCodePoint(out, *wide);
    return 1 + kWideDigits;
  }
  const bool mayBeOctal = rest[0] == '0' || rest[0] == '1';
  if (const auto octal = mayBeOctal ? numberAt(rest, kOctalDigits, 8) : std::nullopt) {
    out.push_back(static_cast<char>(*octal));
    return kOctalDigits;
  }
  constexpr Text kLetters = "0bnrtZ";
  constexpr Text kMeanings("\0\b\n\r\t\x1a", 6);
  if (rest[0] == '%' || rest[0] == '_') out.push_back('\\');
  out.push_back(contains(kLetters, rest[0]) ? kMeanings[kLetters.find(rest[0])] : rest[0]);
  return 1;
}

template <bool Spark>
Text decodeString(Text token, bool /*escaping*/, Arena& arena) {
  const bool isRaw = isLetter(token[0]);
  if (isRaw) return token.substr(2, token.size() - 3);
  const Text inside = token.substr(1, token.size() - 2);
  if (!contains(inside, '\\')) return inside;
  std::string value;
  for (size_t i = 0; i < inside.size(); ++i) {
    if (inside[i] == '\\') {
      i += appendEscape<Spark>(value, inside.substr(i + 1));
    } else {
      value.push_back(inside[i]);
    }
  }
  return arena.keep(value);
}

template <bool Spark>
bool needsQuotes(Text name) {
  if (!std::ranges::all_of(name, [](char c) { return isWordChar(c); })) return true;
  if (!isDigit(name[0])) return !Spark && name[0] == '_';
  // A name that starts with a digit must not look like a number.
  const Text rest = name.substr(std::min(name.find_first_not_of("0123456789"), name.size()));
  const bool isSuffix = isOneOf(rest, Spark ? "d f l s y bd" : "d l s y bd b k m g");
  const bool isExponent = rest.size() > 1 && toLower(rest[0]) == 'e' && isDigit(rest[1]);
  return rest.empty() || isSuffix || isExponent;
}

/// SET hivevar:x gives ${x} a value. Any other name is a setting's, which is ${hiveconf:x}.
template <bool Spark>
Assigned assign(Text name) {
  constexpr Text kVariable = "hivevar:";
  constexpr Text kSetting = "hiveconf:";
  if (name.starts_with(kVariable)) return {{std::string(name.substr(kVariable.size()))}};
  if (name.starts_with(kSetting)) name.remove_prefix(kSetting.size());
  Assigned assigned{.variables = {cat(kSetting, name)}, .changesSetting = true};
  // Spark finds a setting without its prefix too.
  if (Spark) assigned.variables.emplace_back(name);
  return assigned;
}

StringJoining hiveStringJoining(const Options& /*options*/) { return StringJoining::IfTouching; }

StringJoining sparkStringJoining(const Options& options) {
  return options.sparkVersion >= 4 ? StringJoining::Always : StringJoining::Never;
}

Syntax common(Dialect dialect, Text title, const WordRule<StatementKind>& kinds) {
  return {.dialect = dialect,
          .title = title,
          .lexer = kLakeLexer,
          .kinds = kinds,
          .session = session::kLake,
          .backslashEscapes = true,
          .stringsHoldVariables = true,
          .quotesWithBackticks = true,
          .splitsQuotedTableNames = true,
          .takesAnyWordAfterDot = false,
          .defaultSchema = "default",
          .lineCommands = "!%#",
          .includeCommands = "!run %run",
          .readsVarcharMax = true,
          .readBlock = readBlock,
          .build = build};
}

constexpr std::array kHiveOperators = std::to_array<OperatorRank>({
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

constexpr std::array kSparkOperators = std::to_array<OperatorRank>({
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

ExpressionForms hiveForms(const Options& options) {
  return {.rankOfIs = options.hiveVersion < 4 ? tok::TIGHTEST_IS : tok::IS, .likeEscape = false};
}

ExpressionForms sparkForms(const Options& options) {
  const bool isSpark4 = options.sparkVersion >= 4;
  return {.leadingPoint = true, .castSuffix = isSpark4, .shifts = isSpark4};
}

}  // namespace

const Syntax& hiveSyntax() {
  static const Syntax kSyntax = [] {
    Syntax syntax = common(Dialect::Hive, "Hive", kinds::kHive);
    syntax.dropsDoubledQuotes = true;
    syntax.refusesRawStrings = true;
    syntax.hasCollations = false;
    syntax.assign = assign<false>;
    syntax.stringJoining = hiveStringJoining;
    syntax.foldsBareNames = syntax.foldsQuotedNames = true;
    syntax.typeNames = kHiveTypes;
    syntax.nestedTypes = "array map struct uniontype";
    syntax.decodeString = decodeString<false>;
    syntax.needsQuotes = needsQuotes<false>;
    syntax.reserved.addAll(kHiveSometimesReserved, Reserved::Sometimes);
    syntax.reserved.addAll(kHiveReserved, Reserved::Always);
    syntax.expressionForms = hiveForms;
    syntax.index({keywords::kCommon, keywords::kLake, keywords::kHive}, kHiveOperators);
    return syntax;
  }();
  return kSyntax;
}

const Syntax& sparkSyntax() {
  static const Syntax kSyntax = [] {
    Syntax syntax = common(Dialect::Spark, "Spark", kinds::kSpark);
    syntax.assign = assign<true>;
    syntax.stringJoining = sparkStringJoining;
    syntax.typeNames = kSparkTypes;
    syntax.nestedTypes = "array map struct";
    syntax.telltaleWords = "using stored partitioned";
    syntax.decodeString = decodeString<true>;
    syntax.needsQuotes = needsQuotes<true>;
    syntax.reserved.addAll(kSparkSometimesReserved, Reserved::Sometimes);
    syntax.reserved.addAll("identifier if", Reserved::Sometimes);
    syntax.expressionForms = sparkForms;
    syntax.index({keywords::kCommon, keywords::kLake, keywords::kSpark}, kSparkOperators);
    return syntax;
  }();
  return kSyntax;
}

}  // namespace ddlport::lake
