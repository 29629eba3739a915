#include "migrate/staging.h"

#include <algorithm>

#include "dialects/dws/dws.h"
#include "lowering/passes.h"
#include "migrate/sql_text.h"
#include "migrate/transfer_tables.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

constexpr Text kClock = "yyyy-MM-dd HH:mm:ss.SSSSSS";
/// With seconds, which the offsets of local mean time have.
constexpr Text kOffset = "XXXXX";

// Each engine's default codec depends on its version, and DWS lacks Spark 4's.
constexpr Text kSparkOrc = " USING ORC OPTIONS ('compression' = 'zlib')";
constexpr Text kHiveOrc =
    "\nROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.orc.OrcSerde'"
    " WITH SERDEPROPERTIES ('orc.compress' = 'ZLIB') STORED AS ORC";

bool isStagedAsHex(const Type& type, const Lowering& job) {
  return type.is(Binary) && job.options.dwsVersion < dws::kByteaInFiles;
}

bool isStagedAsEpoch(const Type& type, const Lowering& job) {
  return type.is(TimestampTz) && job.from == Dialect::Hive;
}

std::string toJson(Text name, const Type& type, const Lowering& job) {
  if (!anyType(type, [](const Type& each) { return each.is(Struct, Timestamp, TimestampTz); }))
    return cat("to_json(", name, ')');
  // By default to_json keeps milliseconds only, and leaves out NULL fields.
  return cat("to_json(", name, ", map('ignoreNullFields', 'false', 'timestampFormat', '", kClock,
             job.from == Dialect::Spark ? kOffset : "", "', 'timestampNTZFormat', '", kClock,
             "'))");
}

std::string asJson(Text name, const Type& type, const Lowering& job) {
  const bool hasDates = anyType(type, [](const Type& each) { return each.is(Date, Timestamp); });
  const bool isFromHive3 = job.from == Dialect::Hive && job.options.hiveVersion == 3;
  if (!hasDates || !isFromHive3) return toJson(name, type, job);
  // Hive cannot turn the dates in an array into text, and Spark takes Hive 3's for Julian ones.
  constexpr Text kBefore1583 = R"("(0[0-9]{3}|1[0-4][0-9]{2}|15[0-7][0-9]|158[0-2])-[01][0-9]-)";
  return filled(
      "if({json} RLIKE '{old}',\n"
      "    raise_error('a nested date is before 1583, and would arrive as another day'),\n"
      "    {json})",
      {{"json", toJson(name, type, job)}, {"old", kBefore1583}});
}

/// The column as text, or nothing if ORC holds it as it is. Dates and timestamps go as text, since
/// the engines write those before 1582 to ORC in the Julian calendar.
std::optional<std::string> asText(Text name, const Type& type, const Lowering& job) {
  if (isStagedAsHex(type, job)) return cat("hex(", name, ')');
  if (type.isNumber() || type.is(Boolean, String, Binary)) return std::nullopt;
  if (type.isNested() || type.is(Variant)) return asJson(name, type, job);
  // Hive prints an instant with the name of its zone, in which an hour may come twice.
  if (isStagedAsEpoch(type, job)) {
    return cat("concat(to_unix_timestamp(", name, "), regexp_extract(CAST(", name,
               " AS STRING), '[.][0-9]{1,6}', 0))");
  }
  if (type.is(TimestampTz)) return cat("date_format(", name, ", '", kClock, kOffset, "')");
  // DWS would round Hive's nanoseconds, and could so reach the next day.
  if (type.is(Timestamp)) return cat("substr(CAST(", name, " AS STRING), 1, ", kClock.size(), ')');
  return cat("CAST(", name, " AS STRING)");
}

/// One engine's copy of a table into a folder of the kit's own.
struct Copy {
  Dialect engine;
  Text purpose;  ///< the suffix of its table, and its folder below the transfer folder
  Text where;
};

TableDefinition emptyCopy(const TableDefinition& from, const TableName& source, const Copy& copy,
                          const Lowering& job) {
  const Text runId = job.options.runId;
  const std::string folder = cat(copy.purpose, runId.empty() ? "" : "-", runId);
  TableDefinition staged = bareCopy(from, {.format = Format::Orc});
  staged.name = transferTableName(source, cat('_', copy.purpose), job.from, job);
  staged.external = true;
  staged.partitionKeys.clear();
  staged.storage = {.location = transferFolder(source, folder, job)};
  if (copy.engine == Dialect::Spark) {
    staged.storage.provider = "ORC";
  } else {
    staged.storage.storedAs = "ORC";
  }
  for (Column& column : staged.columns) {
    column.partition = false;
    column.defaultValue = nullptr;
  }
  return staged;
}

/// Returns the copy's table, whose columns are named by their places, so that any name will do.
TableDefinition planCopy(const TableDefinition& from, const TableName& source, const Copy& copy,
                         const Lowering& job, TableScripts& scripts) {
  const bool onSpark = copy.engine == Dialect::Spark;
  TableDefinition staged = emptyCopy(from, source, copy, job);
  std::string values;
  for (size_t i = 0; i < staged.columns.size(); ++i) {
    Column& column = staged.columns[i];
    const std::string name = valueInLake(from.columns[i], copy.engine);
    const bool leftToSpark = needsJson(column) && !onSpark;
    const auto text = leftToSpark ? std::nullopt : asText(name, column.type, job);
    if (text) column.type = {.kind = String, .span = column.type.span};
    // Hive gives the columns in a folder's files these names, whatever the query calls them.
    column.name = {job.arena.cat("_col", i), column.name.span};
    append(values, i == 0 ? "" : ",\n  ", text.value_or(name), " AS ",
           sqlName(copy.engine, column.name));
  }

  const Printer& printer = engineOf(copy.engine).printer;
  std::string& out = scripts[onSpark ? Step::SparkStage : Step::HiveStage];
  printer.drop(out, staged, true);
  printer.table(out, staged);
  append(out, "INSERT OVERWRITE DIRECTORY ", sqlString(copy.engine, staged.storage.location),
         onSpark ? kSparkOrc : kHiveOrc, "\nSELECT\n  ", values, "\nFROM ",
         sqlName(copy.engine, from.name));
  if (!copy.where.empty()) append(out, "\nWHERE (", copy.where, ')');
  out.append(";\n\n");
  printer.drop(scripts[onSpark ? Step::SparkCleanup : Step::HiveCleanup], staged, true);
  return staged;
}

}  // namespace

bool needsJson(const Column& column) { return column.type.isNested() || column.type.is(Variant); }

std::string valueInLake(const Column& column, Dialect engine) {
  std::string name = sqlName(engine, column.name);
  if (!column.partition || !column.type.isText()) return name;
  constexpr Text kNullFolder = "__HIVE_DEFAULT_PARTITION__";
  // Hive cuts that string to the column's length, and then only the file's name tells.
  const Text shown = engine == Dialect::Hive && column.type.size > 0
                         ? kNullFolder.substr(0, column.type.size)
                         : kNullFolder;
  std::string isNull = cat(name, " = '", shown, '\'');
  if (shown != kNullFolder)
    append(isNull, " AND instr(INPUT__FILE__NAME, '", kNullFolder, "') > 0");
  return cat("if(", isNull, ", NULL, ", name, ')');
}

TableDefinition planStaging(const TableDefinition& source, bool sparkCanRead, const Lowering& job,
                            TableScripts& scripts) {
  const Text where = job.rule.where ? Text(*job.rule.where) : Text();
  // Only Spark has to_json.
  if (std::ranges::none_of(source.columns, needsJson))
    return planCopy(source, source.name, {job.from, "stage", where}, job, scripts);
  if (sparkCanRead)
    return planCopy(source, source.name, {Dialect::Spark, "stage", where}, job, scripts);
  const TableDefinition raw =
      planCopy(source, source.name, {Dialect::Hive, "stage_raw", where}, job, scripts);
  return planCopy(raw, source.name, {Dialect::Spark, "stage"}, job, scripts);
}

std::string unstaged(Text column, const Type& source, const Lowering& job) {
  if (isStagedAsHex(source, job)) return cat("decode(", column, ", 'hex')");
  if (!isStagedAsEpoch(source, job)) return std::string(column);
  return filled(
      "to_timestamp(CAST(split_part({c}, '.', 1) AS BIGINT))"
      " + CAST('0.' || split_part({c}, '.', 2) || '0 second' AS INTERVAL)",
      {{"c", column}});
}

}  // namespace ddlport::kit
