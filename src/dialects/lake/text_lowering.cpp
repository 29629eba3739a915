// From the layout of text files to the clauses by which Hive or Spark reads them.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "lowering/passes.h"

namespace ddlport::lake {
namespace {

/// The way to write a byte that LazySimpleSerDe reads back as that byte.
Text spellByte(Text byte, Arena& arena) {
  return isDigit(byte[0]) || !isAscii(byte[0])
             ? arena.cat(static_cast<int>(static_cast<signed char>(byte[0])))
             : byte;
}

void spellSparkCsv(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const TextLayout& text = table.files.text;
  std::string separator;
  for (const char c : text.delimiter) separator.append(c == '\\' ? 2 : 1, c);
  storage.provider = "csv";
  storage.options = {{"sep", job.arena.keep(separator)},
                     {"header", text.headerLines == 1 ? "true" : "false"},
                     {"quote", text.quote}};
  if (!text.quote.empty())
    storage.options.set("escape", text.escape.empty() ? text.quote : text.escape);
  if (text.nullMarker) storage.options.set("nullValue", *text.nullMarker);
  if (text.multiLine) storage.options.set("multiLine", "true");
  if (!text.encoding.empty()) storage.options.set("encoding", text.encoding);
  if (isLake(job.from)) {
    job.noteDifference(
        text.span,
        "only Spark's CSV reader can read these files, and it takes an empty string for "
        "NULL and skips blank lines");
  }
}

void spellSerde(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const TextLayout& text = table.files.text;
  Properties keys;
  const auto setByte = [&](Text key, Text byte) {
    if (!byte.empty()) keys.set(key, spellByte(byte, job.arena));
  };
  if (table.files.format == Format::Csv) {
    storage.serde = kOpenCsv;
    keys = {{"separatorChar", text.delimiter}, {"quoteChar", text.quote}};
    if (!text.escape.empty() && text.escape != text.quote) keys.set("escapeChar", text.escape);
    if (text.nullMarker)
      job.noteDifference(
          text.span,
          "OpenCSVSerde reads NULL as an empty string, drops backslashes, and ends a row at "
          "any line end");
  } else {
    text.delimiter.size() > 1 ? keys.set("field.delim", text.delimiter)
                              : setByte("field.delim", text.delimiter);
    setByte("escape.delim", text.escape);
    setByte("collection.delim", text.itemDelimiter);
    setByte("mapkey.delim", text.keyDelimiter);
    // Spark takes DELIMITED only for plain text, and ignores NULL DEFINED AS.
    storage.delimited = text.delimiter.size() == 1 &&
                        (job.to == Dialect::Hive || table.files.format == Format::Text);
    if (text.delimiter.size() == 1) storage.serde = storage.delimited ? "" : kLazySimple;
    if (!storage.delimited) setByte("colelction.delim", text.itemDelimiter);
    if (text.nullMarker.value_or(kDefaultNull) != kDefaultNull)
      (job.to == Dialect::Hive ? keys : table.properties)
          .set(kNullFormat, text.nullMarker.value_or(""));
    if (job.from == Dialect::Dws && !text.escape.empty())
      job.noteDifference(
          text.span,
          "DWS reads `\\n` and `\\t` in the data as a line end and a tab, and Hive's SerDe "
          "as letters");
  }
  // A table's properties reach its SerDe too, and need no SERDE clause.
  for (const Property& other : storage.serdeProperties)
    (storage.delimited ? table.properties : keys).set(other.key, other.value, other.span);
  storage.serdeProperties = std::move(keys);
}

}  // namespace

bool needsSparkCsv(const TablePlan& table, const Lowering& job) {
  if (job.to != Dialect::Spark || job.staysInDialect() ||
      (table.files.format != Format::Text && table.files.format != Format::Csv))
    return false;
  return table.files.text.headerLines > 0 || table.files.text.delimiter.size() > 1 ||
         (table.files.format == Format::Csv && table.files.text.nullMarker);
}

Text textObstacle(const TablePlan& table, const Lowering& job) {
  const StorageClauses& storage = table.storage;
  const TextLayout& text = table.files.text;
  if (job.staysInDialect()) return {};
  if (job.to == Dialect::Hive) {
    const bool single = table.files.format == Format::Csv ? countCharacters(text.delimiter) == 1
                                                          : text.delimiter.size() <= 1;
    if (table.files.format == Format::Csv && !text.encoding.empty())
      return "OpenCSVSerde reads only UTF-8";
    if (table.files.format == Format::Csv && !text.nullMarker.value_or("").empty())
      return "OpenCSVSerde has no null marker";
    if (table.files.format == Format::Csv && text.multiLine && job.from == Dialect::Spark)
      return "its fields may hold line ends";
    return single ? "" : "its delimiter is longer than a byte";
  }
  const bool csv = needsSparkCsv(table, job);
  if (text.footerLines > 0 || text.headerLines > (csv ? 1 : 0))
    return "it can skip no footer, and a header only of one line of delimited text";
  if (!csv) return {};
  // Without an escape of its own, OpenCSVSerde writes a quote doubled and reads it escaped too.
  if (storage.serde == kOpenCsv && (text.escape.empty() || text.escape == text.quote) &&
      table.external)
    return "its CSV reader, which these files need, takes either `\"\"` or `\\\"` for a quote, and "
           "OpenCSVSerde both";
  if (table.files.format == Format::Text && !text.escape.empty())
    return "its CSV reader, which these files need, has no escape outside quotes";
  if (findInvalidUtf8(text.delimiter) != Text::npos || contains(text.delimiter, '\0'))
    return "its CSV reader, which these files need, refuses the delimiter";
  if (!text.encoding.empty() && !isOneOf(text.encoding, "iso-8859-1 us-ascii"))
    return "its CSV reader, which these files need, refuses the encoding";
  const bool flat = std::ranges::none_of(table.columns, [](const Column& c) {
    return c.type.isNested() || c.type.is(TypeKind::Binary);
  });
  return flat ? "" : "its CSV reader, which these files need, takes no nested or binary column";
}

void spellText(TablePlan& table, Lowering& job) {
  StorageClauses& storage = table.storage;
  const TextLayout& text = table.files.text;
  if (needsSparkCsv(table, job)) {
    storage.serde = {};
    dropAllProperties(storage.serdeProperties, job);
    spellSparkCsv(table, job);
    return;
  }
  if (table.files.format != Format::Json && table.files.format != Format::Regex)
    spellSerde(table, job);
  storage.options.clear();
  storage.storedAs = table.files.format == Format::SequenceFile ? "SEQUENCEFILE" : "TEXTFILE";
  if (!text.encoding.empty()) table.properties.set(kEncoding, text.encoding);
  if (text.headerLines > 0) table.properties.set(kHeader, job.arena.cat(text.headerLines));
  if (text.footerLines > 0) table.properties.set(kFooter, job.arena.cat(text.footerLines));
}

}  // namespace ddlport::lake
