// Which codecs each engine has.
#include <algorithm>
#include <array>

#include "passes/hazards.h"

namespace ddlport {
namespace {

struct Codecs {
  FormatSet formats;
  std::uint32_t readers;
  Text names;
};

constexpr FormatSet kLines =
    formatSet(Format::Text, Format::Csv, Format::Json, Format::Regex, Format::SequenceFile);

constexpr std::array kCodecs = std::to_array<Codecs>({
    {kAnyFormat, reader::Lake | reader::Dws, "none uncompressed"},
    {formatSet(Format::Orc), reader::Lake | reader::Dws, "zlib snappy lz4"},
    {formatSet(Format::Orc), reader::Lake, "lzo"},
    {formatSet(Format::Orc), reader::Hive4 | reader::Spark, "zstd"},
    {formatSet(Format::Parquet), reader::Lake | reader::Dws, "snappy gzip"},
    {formatSet(Format::Parquet), reader::Dws, "zlib lz4"},
    {formatSet(Format::Parquet), reader::Hive4 | reader::Spark, "zstd lz4 lz4_raw lz4raw"},
    {kLines, reader::Lake | reader::Dws, "gzip org.apache.hadoop.io.compress.GzipCodec"},
    {kLines, reader::Lake, "bzip2 deflate"},
    {formatSet(Format::Avro), reader::Lake, "deflate snappy bzip2"},
});

}  // namespace

bool hasCodec(Format format, Text codec, const Job& job) {
  return std::ranges::any_of(kCodecs, [&](const Codecs& row) {
    return holds(row.formats, format) && (row.readers & readerOf(job)) != 0 &&
           isOneOf(codec, row.names);
  });
}

}  // namespace ddlport
