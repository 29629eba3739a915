// The parts of the Hive and Spark dialects, for one another.
#pragma once

#include "dialects/dialect.h"
#include "passes/hazards.h"

namespace ddlport::lake {

// Class names.
inline constexpr Text kLazySimple = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
inline constexpr Text kOpenCsv = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
inline constexpr Text kJsonSerde = "org.apache.hadoop.hive.serde2.JsonSerDe";
inline constexpr Text kDefaultDelimiter = "\x01";
inline constexpr Text kDefaultNull = "\\N";

const Syntax& hiveSyntax();
const Syntax& sparkSyntax();

Parsed build(Reader& reader, StatementKind kind);
/// Replaces placeholder columns by those of a Spark or Avro schema in the table's properties.
void unpackSchema(Reader& reader, Table& table);

/// Whether the format keeps a log of its own over the files.
inline bool isTableFormat(Format format) {
  return format >= Format::Delta && format <= Format::Hudi;
}
/// Whether a Hive metastore can record the type, leaving its members aside.
bool holdsInMetastore(const Type& type, Dialect dialect);
bool isReservedBySpark(Text propertyKey);
/// Whether a SerDe reads the format line by line.
bool isTextual(Format format);
/// Whether a stock engine of the target's version reads the format. Its own dialect is trusted.
bool hasFormat(const Table& table, const Job& job);
/// The first column whose type the target cannot declare.
const Column* findUnrecordable(const Table& table, const Job& job);

// Reading in place.
/// Finds the table's codec, and makes an obstacle of any setting that is not known to be safe.
void checkSettings(Table& table, Job& job);
/// Whether a table property could make the target read other rows than the source.
bool isUnsafeProperty(const Property& property, const Table& table, const Job& job);
Obstacle obstacleOf(const Table& table, Job& job);
/// Whether Spark, through Hive's own metastore entry and SerDe, reads the same rows as Hive from a
/// table that has been read. It must have `spark.sql.hive.convertMetastoreOrc` and `...Parquet`
/// off, and read input folders recursively.
bool sparkReadsAsHiveDoes(const Table& source, const Options& options);

// Reading passes.
void resolveStorage(Table& table, Job& job);
void resolveColumns(Table& table, Job& job);
void validate(Table& table, Job& job);
void validateConstraints(Table& table, Job& job);

// Writing passes.
void chooseKind(Table& table, Job& job);
void chooseFormat(Table& table, Job& job);
void mapLayout(Table& table, Job& job);
void mapConstraints(Table& table, Job& job);
void spellStorage(Table& table, Job& job);
/// Tells the target's reader what it must know about the files.
void matchReader(Table& table, Job& job);
void mapProperties(Table& table, Job& job);
void writeSchema(Schema& schema, Job& job);

// Text files.
void resolveText(Table& table, Job& job);
void stringifyCsvColumns(Table& table, Job& job);
/// Why the target cannot read the table's text files as they are; empty if it can.
Text textObstacle(const Table& table, const Job& job);
/// Whether Spark needs its own CSV reader for them, not a Hive SerDe.
bool needsSparkCsv(const Table& table, const Job& job);
void spellText(Table& table, Job& job);

std::span<const TypeRule> typeRules(Dialect target);
const Printer& hivePrinter();
const Printer& sparkPrinter();

}  // namespace ddlport::lake
