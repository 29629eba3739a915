// A row of a target's type table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "diagnostics/codes.h"
#include "model/type.h"

namespace ddlport {

/// What is true of the table being converted. A row applies if all that it names is true.
namespace fact {
enum : std::uint32_t {
  Always = 0,
  Vendor = 1U << 0U,
  Safe = 1U << 1U,
  Same = 1U << 2U,  ///< source and target are one dialect, and this is no export
  FromHive = 1U << 3U,
  FromSpark = 1U << 4U,
  FromDws = 1U << 5U,
  FromSas = 1U << 6U,
  Export = 1U << 7U,   ///< the table writes, or reads, DWS's export
  Foreign = 1U << 8U,  ///< the table is laid over files
  Orc = 1U << 9U,
  Columnar = 1U << 10U,  ///< ORC or Parquet
  TextFiles = 1U << 11U,
  Ora = 1U << 12U,
  Td = 1U << 13U,
  MySql = 1U << 14U,
  OldDws = 1U << 15U,  ///< before 9.1.0.100
  Hive2 = 1U << 16U,
  Spark3 = 1U << 17U,
  HiveFormat = 1U << 18U,  ///< a Spark table without USING
  OwnParquet = 1U << 19U,  ///< a managed Spark table USING parquet
  Owned = 1U << 20U,       ///< not `Foreign`
  ToHive = 1U << 21U,
  ToSpark = 1U << 22U,
  JsonColumns = 1U << 23U,
  TableFormat = 1U << 24U,      ///< Delta, Iceberg or Hudi
  Unexported = 1U << 25U,       ///< `Foreign`, over files that exist already
  PartitionColumn = 1U << 26U,  ///< of the column at hand, not of the table
  HasDefault = 1U << 27U,       ///< likewise
  ReadOnly = 1U << 28U,         ///< `Unexported`, and no DWS foreign table that writes
  NoJsonb = 1U << 29U,          ///< DWS before 8.1.2
};
}  // namespace fact

/// How the target type gets its length or precision.
enum class Sizing : std::uint8_t {
  Fixed,  ///< the row's own `size` and `scale`
  Keep,
  Bytes,   ///< the source's times `bytes-per-char`
  Digits,  ///< room for the source number as text
  Capped,  ///< `sas.string-length`
};

inline constexpr int kAnySize = std::numeric_limits<int>::max();

struct TypeRule {
  TypeKind from;
  std::uint32_t when;
  TypeKind to;
  Sizing sizing = Sizing::Fixed;
  Code report = Code::None;
  const char* reason = "";
  /// If given, the row applies only to a type that has a size, of at most this once sized.
  int upTo = kAnySize;
  int size = -1;
  int scale = -1;
  /// The SAS format; in it, `n` is the target's length, and `w` and `d` the source's digits.
  Text format = {};
};

/// A target's rows, which are in the order of their source kinds.
struct TypeRules {
  TypeRules(std::span<const TypeRule> rows) : all(rows) {  // NOLINT(*-explicit-*)
    for (size_t kind = 0; kind < first.size(); ++kind) {
      first[kind] = rows.data() + std::ranges::count_if(rows, [&](const TypeRule& row) {
                      return static_cast<size_t>(row.from) < kind;
                    });
    }
  }

  std::span<const TypeRule> all;
  std::array<const TypeRule*, kTypeKinds + 1> first{};  ///< of each kind
};

/// Rows that end this way stand for a table that cannot be made, and `reason` says why.
constexpr TypeRule unavailable(TypeKind from, std::uint32_t when, const char* reason) {
  return {from, when, from, Sizing::Keep, Code::TypeUnavailable, reason};
}

}  // namespace ddlport
