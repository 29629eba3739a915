// Where one engine is known to misread another's files. docs/in-place.md has the evidence.
#pragma once

#include <cstdint>

#include "passes/job.h"

namespace ddlport {

using FormatSet = std::uint32_t;

constexpr FormatSet formatSet(std::same_as<Format> auto... formats) {
  return ((1U << static_cast<unsigned>(formats)) | ...);
}
constexpr bool holds(FormatSet set, Format format) { return (set & formatSet(format)) != 0; }

inline constexpr FormatSet kAnyFormat = ~FormatSet{0};
inline constexpr FormatSet kColumnar = formatSet(Format::Orc, Format::Parquet);

/// The engine, in its version, that is to read the files.
namespace reader {
enum : std::uint32_t {
  Hive2 = 1U << 0U,
  Hive3 = 1U << 1U,
  Hive4 = 1U << 2U,
  Spark3 = 1U << 3U,
  Spark4 = 1U << 4U,
  Dws = 1U << 5U,
  Hive = Hive2 | Hive3 | Hive4,
  Spark = Spark3 | Spark4,
  Lake = Hive | Spark,
};
}  // namespace reader

std::uint32_t readerOf(const Job& job);

struct Obstacle {
  Text why;
  Span span;
};

/// The first column or setting whose ordinary values the target misreads.
Obstacle findMisreading(const Table& table, const Job& job);
/// Reports what the target misreads for some values or file contents only.
void reportDifferences(const Table& table, Job& job);

/// Whether the table names a codec that the target can neither read nor write.
bool lacksCodec(const Storage& storage, const Job& job);

}  // namespace ddlport
