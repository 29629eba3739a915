// Would DWS accept this table? The rules are its manual's; no server was asked.
#include <algorithm>

#include "analysis/source_checks.h"
#include "dialects/dws/dws.h"

namespace ddlport::dws {
namespace {

constexpr Text kTextOptions = "delimiter null fill_missing_fields ignore_extra_data eol";
constexpr Text kOtherOptions =
    "format encoding foldername location filenames date_format time_format timestamp_format "
    "smalldatetime_format chunksize "
    "force_mapping compression version filesize dataencoding checkencoding totalrows julian_adjust "
    "cache_policy "
    "access_key secret_access_key security_token encrypt region bom compatible_illegal_chars "
    "reject_limit mode fix "
    "file_type fileheader out_filename_prefix auto_create_pipe del_pipe conflict_delimiter "
    "file_sequence gds_compress "
    "preserve_blanks replace_illegal_chars out_fix_alignment out_fix_num_alignment schema_name "
    "table_name "
    "dli_project_id dli_database_name dli_table_name file_split_threshold "
    "parquet_int96_is_localtime cow_improve auth_server kms_url";

bool hasAll(const std::vector<Name>& key, const std::vector<Name>& wanted) {
  return std::ranges::all_of(wanted, [&](const Name& name) {
    return std::ranges::find(key, name.text, &Name::text) != key.end();
  });
}

void checkKey(const TableDefinition& table, const std::vector<Name>& names,
              bool (*allowed)(const Type&), Text role, const Analysis& job) {
  for (const Name& name : names) {
    const Column* column = table.column(name.text);
    if (column == nullptr || allowed(column->type)) continue;
    job.refuse(name.span,
               cat('`', engine().spell(*column).text, "` cannot be in a ", role, " key"));
  }
}

void checkOrdinary(const TableDefinition& table, const Analysis& job) {
  const bool columnar = isColumnStore(table);
  if (table.spread) checkKey(table, table.spread->columns, canHash, "distribution", job);
  if (table.ranges)
    checkKey(table, table.ranges->columns, table.ranges->method == "LIST" ? canHash : isRangeKey,
             "partition", job);
  if (table.ranges && table.ranges->columns.size() > 4)
    job.refuse(table.ranges->span, "a partition key has at most 4 columns");
  if (table.ranges && table.ranges->partitions.empty() &&
      table.properties.find("period") == nullptr) {
    job.refuse(table.ranges->span, "partitions must be listed, unless `period` is set");
  }
  if (!table.partitionKeys.empty())
    job.refuse(table.partitionSpan, "an ordinary table is partitioned by `RANGE` or `LIST`");
  if (hasNoSchema(table) && !table.name.schema.empty() &&
      table.name.schema.span.begin >= table.span.begin) {
    job.refuse(table.name.span(), "a temporary table has no schema");
  }
  if (const Property* p = table.properties.find("orientation");
      p != nullptr && !isOneOf(p->value, "row column timeseries orc")) {
    job.refuse(p->span, "`orientation` is row or column");
  }
  for (const Column& column : table.columns) {
    if (columnar && !fitsColumnStore(column.type))
      job.refuse(column.type.span, "a column-store table cannot hold this type");
  }
  for (const Constraint& constraint : table.constraints) {
    using enum Constraint::Kind;
    if (columnar && (constraint.kind == Check || constraint.kind == ForeignKey)) {
      job.refuse(constraint.span, cat("a column-store table cannot have a `",
                                      constraintTitle(constraint.kind), '`'));
    }
    if (constraint.kind != PrimaryKey && constraint.kind != Unique) continue;
    if (constraint.kind == PrimaryKey && &constraint != table.primaryKey())
      job.refuse(constraint.span, "a table has one primary key at most");
    if (table.spread && (table.spread->method == Distribution::Method::RoundRobin ||
                         !hasAll(constraint.columns, table.spread->columns))) {
      job.refuse(constraint.span, "a key must hold every distribution column");
    }
    if (table.ranges && !hasAll(constraint.columns, table.ranges->columns))
      job.refuse(constraint.span, "a key must hold every partition column");
  }
}

void checkOptions(const TableDefinition& table, const Analysis& job) {
  const StorageClauses& storage = table.storage;
  const bool csv = table.files.format == Format::Csv;
  const bool columnar = table.files.format == Format::Orc || table.files.format == Format::Parquet;
  for (const Property& option : storage.options) {
    const bool textual =
        isOneOf(option.key, kTextOptions) || isOneOf(option.key, "header quote escape noescaping");
    const bool misplaced =
        (textual && (columnar || table.files.format == Format::Json)) ||
        (csv && sameWord(option.key, "noescaping")) ||
        (table.files.format == Format::Text && isOneOf(option.key, "header quote escape") &&
         !isOneOf(option.value, "false off"));
    if (!textual && !isOneOf(option.key, kOtherOptions))
      job.refuse(option.span, cat("there is no option `", option.key, '`'));
    if (misplaced)
      job.refuse(option.span, cat('`', option.key, "` is not an option of this format"));
    if (sameWord(option.key, "format") && table.files.format == Format::Other &&
        !isOneOf(option.value, "fixed carbondata")) {
      job.refuse(option.span, cat("there is no format `", option.value, '`'));
    }
    if (const Text why =
            sameWord(option.key, "delimiter") ? refusedDelimiter(option.value, csv) : "";
        !why.empty())
      job.refuse(option.span, why);
    if (isOneOf(option.key, "quote escape") && option.value.size() != 1)
      job.refuse(option.span, cat('`', option.key, "` is one byte"));
    if (sameWord(option.key, "compression") && table.files.format == Format::Orc &&
        !isOneOf(option.value, "zlib snappy lz4 none")) {
      job.refuse(option.span, "ORC is compressed with zlib, snappy or lz4");
    }
  }
}

void checkFolderTable(const TableDefinition& table, const Property& folder, const Analysis& job) {
  const StorageClauses& storage = table.storage;
  const bool columnar = table.files.format == Format::Orc || table.files.format == Format::Parquet;
  const bool obs = storage.location.starts_with("obs://");
  if (storage.options.find("location") != nullptr)
    job.refuse(folder.span, "give `foldername` or `location`, not both");
  if (!folder.value.starts_with('/') && !folder.value.starts_with('$'))
    job.refuse(folder.span, "`foldername` is a path that starts with `/`");
  if (obs && !folder.value.ends_with('/'))
    job.refuse(folder.span, "`foldername` on OBS ends with `/`");
  if (storage.access == StorageClauses::Access::Read && !table.spread)
    job.refuse(storage.span, "a read-only foreign table needs `DISTRIBUTE BY`");
  if (storage.access != StorageClauses::Access::Read && !columnar)
    job.refuse(storage.span, "only ORC and Parquet can be written");
  if (!table.partitionKeys.empty() && ((obs && !columnar) || table.files.format == Format::Json)) {
    job.refuse(table.partitionSpan, "this format cannot be partitioned here");
  }
  if (table.spread && table.files.format != Format::Hudi && !table.spread->columns.empty())
    job.refuse(table.spread->span, "a foreign table is not distributed by hash");
  for (const Column& column : table.columns) {
    const bool noBytea = column.type.is(TypeKind::Binary) && job.options.dwsVersion < kByteaInFiles;
    if (columnar && (!fitsColumnarFiles(column.type) || noBytea))
      job.refuse(column.type.span, "an ORC or Parquet table cannot hold this type");
    if (column.type.is(TypeKind::Date) && job.options.dwsMode == DwsMode::Td)
      job.refuse(column.type.span, "a TD-mode foreign table cannot hold a `DATE`");
    if (column.partition && !isFolderKey(column.type))
      job.refuse(column.type.span, "this type cannot be in a partition key");
    if (column.defaultValue != nullptr)
      job.refuse(column.defaultValue->span, "a foreign table cannot have a `DEFAULT`");
  }
  for (const Constraint& constraint : table.constraints) {
    if (constraint.columns.size() != 1 || !constraint.isKey())
      job.refuse(constraint.span, "a foreign table takes only keys of one column");
  }
}

}  // namespace

void validate(TableDefinition& table, Analysis& job) {
  if (!job.isChecking()) return;
  if (table.columns.size() > kMostColumns)
    job.report(diag::TooManyColumns, table.name.span(), table.columns.size());
  for (const Column& column : table.columns) {
    if (!hasUpper(column.name.text) && isOneOf(column.name.text, kSystemColumns))
      job.refuse(column.name.span, cat('`', column.name.text, "` is a system column"));
  }
  if (!table.external) {
    checkOrdinary(table, job);
    return;
  }
  checkOptions(table, job);
  if (const Property* folder = table.storage.options.find("foldername"))
    checkFolderTable(table, *folder, job);
}

}  // namespace ddlport::dws
