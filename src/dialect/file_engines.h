// The engines that write and read a table's files, as bits, so that a rule can name several.
#pragma once

#include <cstdint>

namespace ddlport {

/// Who defines the files, and so has most likely written them.
namespace writer {
enum : std::uint32_t {
  Nobody = 0,
  Hive = 1U << 0U,
  SparkSerde = 1U << 1U,  ///< a Spark table in one of Hive's formats
  SparkOwn = 1U << 2U,    ///< a Spark table with USING
  DwsRead = 1U << 3U,     ///< a read-only foreign table, over files of unknown origin
  DwsWritten = 1U << 4U,
  Spark = SparkSerde | SparkOwn,
  Lake = Hive | Spark,
  Dws = DwsRead | DwsWritten,
};
}  // namespace writer

/// The engine, in its version, that is to read the files.
namespace reader {
enum : std::uint32_t {
  Nobody = 0,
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

}  // namespace ddlport
