// Whether a DWS foreign table can be laid over a lake's files.
#include "base/uri.h"
#include "dialects/dws/dws.h"
#include "lowering/passes.h"

namespace ddlport::dws {
namespace {

Text textObstacle(const TablePlan& table) {
  const TextLayout& text = table.files.text;
  const bool csv = table.files.format == Format::Csv;
  const Text marker = text.nullMarker.value_or("");
  if (const Text why = refusedDelimiter(text.delimiter, csv); !why.empty()) return why;
  if (text.footerLines > 0) return "it cannot skip a footer";
  if (text.headerLines > (csv ? 1 : 0)) return "it skips a header only in CSV, and only one line";
  if (!csv && !text.escape.empty()) return "its text has an escape character";
  if (csv &&
      (text.quote.size() != 1 || text.escape.size() > 1 || contains(text.delimiter, text.quote)))
    return "its quote is not a byte of its own";
  if (marker.size() > 100 || contains(marker, text.delimiter) ||
      marker.find_first_of(Text("\r\n\0", 3)) != Text::npos)
    return "it refuses the null marker";
  return encodingOf(text.encoding).empty() ? "it does not know the encoding" : "";
}

/// What ALTER did to the table, where DWS then misreads the files written before it.
Text historyObstacle(const TablePlan& table, Arena& arena) {
  const bool columnar = holds(kColumnar, table.files.format);
  if (!table.files.history.folderMismatch.empty()) return table.files.history.folderMismatch;
  // A partition keeps the columns that the table had when it was made.
  if (!table.files.history.reshaped.empty() && (columnar || !table.partitionKeys.empty()))
    return table.files.history.reshaped;
  if (columnar && !table.files.history.renamedColumn.empty())
    return arena.cat("an ALTER renamed `", table.files.history.renamedColumn,
                     "`, which the source then misses in older files and DWS finds by position");
  if (!columnar && table.files.format != Format::Json && table.files.history.columnsAdded > 1)
    return "an ALTER added several columns, and it forgives only one that a line lacks";
  return {};
}

}  // namespace

Text encodingOf(Text name) {
  if (name.empty()) return "utf8";
  if (isOneOf(name, "gbk gb2312 cp936")) return "gbk";
  return isOneOf(name, "iso-8859-1 iso8859-1 iso8859_1 latin1") ? "latin1" : "";
}

Text locationObstacle(Text location) {
  const Uri uri(location);
  if (!uri.onHdfs() && !uri.onObs()) return "it reaches only OBS and HDFS";
  if (contains(uri.authority, '@') || (uri.onObs() && uri.authority.empty()))
    return "its location does not start with a plain bucket or name node";
  return uri.path.find_first_of(", \t\n*?") == Text::npos
             ? ""
             : "its folder's name holds a comma, a blank or a wildcard";
}

bool isGzipped(const Files& files) {
  return !isColumnar(files.format) && contains(files.codec.value, "gzip");
}

Obstacle obstacleOf(const TablePlan& table, Lowering& job) {
  const StorageClauses& storage = table.storage;
  const bool textual = table.files.format == Format::Text || table.files.format == Format::Csv;
  const bool columnar = table.files.format == Format::Orc || table.files.format == Format::Parquet;
  if (!isLake(job.from)) return {"it has none in a lake", {}};
  if (!table.likes.empty()) return {"its columns are not known", {}};
  if (!textual && !columnar && table.files.format != Format::Json)
    return {job.arena.cat("it cannot read ", formatName(table.files.format)), storage.span};
  if (const Text why = locationObstacle(storage.location); !why.empty())
    return {why, storage.locationSpan};
  if (const Text why = textual ? textObstacle(table) : ""; !why.empty())
    return {why, table.files.text.span};
  if (table.files.format == Format::Json &&
      table.files.text.headerLines + table.files.text.footerLines > 0)
    return {"it skips no lines of JSON", table.files.text.span};
  if (isGzipped(table.files) && job.options.dwsVersion < kGzippedText)
    return {"it reads compressed text only from 8.2.0", table.files.codec.span};
  if (const Text why = historyObstacle(table, job.arena); !why.empty()) return {why, {}};
  if (!table.partitionKeys.empty() && !columnar && (Uri(storage.location).onObs() || !textual)) {
    return {
        textual ? "on OBS only ORC and Parquet can be partitioned" : "JSON cannot be partitioned",
        table.partitionSpan};
  }
  for (const Column& column : table.columns) {
    if (column.partition && !isFolderKey(column.type))
      return {"a partition column of this type is not allowed", column.type.span};
    if (column.type.isNested() && table.files.format == Format::Json)
      return {"it reads only flat JSON", column.type.span};
    const Type* configured =
        job.isTransferTable || !columnar ? nullptr : job.settings.overrideFor(column, job.rule);
    if (configured != nullptr && !(configured->isText() && column.type.isText()) &&
        !configured->is(TypeKind::Json) &&
        (configured->kind != column.type.kind || configured->size != column.type.size ||
         configured->scale != column.type.scale)) {
      return {"a configured type differs from that in the files", column.type.span};
    }
  }
  return typeObstacle(table, job);
}

}  // namespace ddlport::dws
