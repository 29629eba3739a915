// Text files: from a SerDe's properties or Spark's options to their layout, and back.
#include <algorithm>

#include "dialects/lake/lake.h"
#include "passes/passes.h"

namespace ddlport::lake {
namespace {

constexpr Text kHeader = "skip.header.line.count";
constexpr Text kFooter = "skip.footer.line.count";
constexpr Text kNullFormat = "serialization.null.format";
constexpr Text kEncoding = "serialization.encoding";

/// A SerDe knows its keys in one spelling only.
std::optional<Property> takeExactly(Properties& properties, Text key) {
  const auto found = std::ranges::find(properties, key, &Property::key);
  if (found == properties.end()) return std::nullopt;
  const Property taken = *found;
  properties.erase(found);
  return taken;
}

/// Takes the key from both places; the table's properties override the SerDe's.
std::optional<Property> take(Table& table, Text key) {
  const auto ofSerde = takeExactly(table.storage.serdeProperties, key);
  const auto ofTable = takeExactly(table.properties, key);
  return ofTable ? ofTable : ofSerde;
}

/// LazySimpleSerDe's rule: a number is that byte; otherwise the first character's low byte is.
Text asByte(const std::optional<Property>& given, Text otherwise, Job& job) {
  if (!given || given->value.empty()) return otherwise;
  const Text value = given->value;
  if (const auto number = toInt(value); number && std::in_range<std::int8_t>(*number))
    return job.arena.cat(static_cast<char>(*number));
  const Text byte = job.arena.cat(static_cast<char>(firstCodePoint(value) & 0xffU));
  if (!job.options.to || given->key == "escape.delim") return byte;
  if (value.size() == 1 && isLetter(value[0])) {
    job.report(Code::OddDelimiter, given->span,
               cat("the letter `", value, "`; a backslash may be missing"));
  } else if (value.size() > 1) {
    job.report(Code::OddDelimiter, given->span,
               cat("only the byte ", static_cast<int>(static_cast<unsigned char>(byte[0])),
                   ", not all of `", value, '`'));
  }
  return byte;
}

/// The way to write a byte that LazySimpleSerDe reads back as that byte.
Text spellByte(Text byte, Arena& arena) {
  return isDigit(byte[0]) || !isAscii(byte[0])
             ? arena.cat(static_cast<int>(static_cast<signed char>(byte[0])))
             : byte;
}

void readLazySimple(Table& table, Job& job) {
  TextLayout& text = table.storage.text;
  const auto fallback = take(table, "serialization.format");
  const auto field = take(table, "field.delim");
  const bool multi = table.storage.serde.ends_with("MultiDelimitSerDe");
  if (field) text.span = field->span;
  text.delimiter = multi && field && !field->value.empty()
                       ? field->value
                       : asByte(field ? field : fallback, kDefaultDelimiter, job);
  text.escape = asByte(take(table, "escape.delim"), {}, job);
  const auto misspelt = take(table, "colelction.delim");
  const auto items = take(table, "collection.delim");
  text.itemDelimiter = asByte(misspelt ? misspelt : items, {}, job);
  text.keyDelimiter = asByte(take(table, "mapkey.delim"), {}, job);
  text.nullMarker = take(table, kNullFormat).value_or(Property{{}, kDefaultNull}).value;
  if (const auto line = take(table, "line.delim");
      line && line->value != "\n" && line->value != "10") {
    job.invalid(line->span, "lines can end only in `\\n`");
  }
}

void readOpenCsv(Table& table) {
  TextLayout& text = table.storage.text;
  const auto character = [&](Text key, Text otherwise) {
    const Text value = take(table, key).value_or(Property{}).value;
    return value.empty() ? otherwise : firstCharacters(value, 1);
  };
  text.delimiter = character("separatorChar", ",");
  text.quote = character("quoteChar", "\"");
  text.escape = character("escapeChar", {});
  for (const Text ignored : {Text("field.delim"), Text("serialization.format"), Text("line.delim")})
    take(table, ignored);
}

void readSparkCsv(Storage& storage, Arena& arena) {
  const Properties& options = storage.options;
  TextLayout& text = storage.text;
  // Spark reads escapes in the separator a second time.
  const Text separator = options.get("sep", options.get("delimiter", ","));
  const bool escaped =
      contains(separator, '\\') && !(separator.ends_with('\\') && !separator.ends_with("\\\\"));
  text.delimiter = escaped
                       ? sparkSyntax().decodeString(arena.cat('\'', separator, '\''), false, arena)
                       : separator;
  text.quote = options.get("quote", "\"");
  if (text.quote == Text("\0", 1)) text.quote = {};
  text.escape = text.quote.empty() ? "" : options.get("escape", "\\");
  text.nullMarker = options.get("nullValue");
  text.headerLines = options.isOn("header") ? 1 : 0;
  text.multiLine = options.isOn("multiLine");
  text.encoding = options.get("encoding", options.get("charset"));
  if (text.quote.empty()) storage.format = Format::Text;
  if (text.delimiter.empty()) storage.obstacle = "its separator is empty";
}

void spellSparkCsv(Table& table, Job& job) {
  Storage& storage = table.storage;
  const TextLayout& text = storage.text;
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
    job.report(Code::RowsMayDiffer, text.span,
               "only Spark's CSV reader can read these files, and it takes an empty string for "
               "NULL and skips blank lines");
  }
}

void spellSerde(Table& table, Job& job) {
  Storage& storage = table.storage;
  const TextLayout& text = storage.text;
  Properties keys;
  const auto setByte = [&](Text key, Text byte) {
    if (!byte.empty()) keys.set(key, spellByte(byte, job.arena));
  };
  if (storage.format == Format::Csv) {
    storage.serde = kOpenCsv;
    keys = {{"separatorChar", text.delimiter}, {"quoteChar", text.quote}};
    if (!text.escape.empty() && text.escape != text.quote) keys.set("escapeChar", text.escape);
    if (text.nullMarker)
      job.report(Code::RowsMayDiffer, text.span,
                 "OpenCSVSerde reads NULL as an empty string, drops backslashes, and ends a row at "
                 "any line end");
  } else {
    text.delimiter.size() > 1 ? keys.set("field.delim", text.delimiter)
                              : setByte("field.delim", text.delimiter);
    setByte("escape.delim", text.escape);
    setByte("collection.delim", text.itemDelimiter);
    setByte("mapkey.delim", text.keyDelimiter);
    // Spark takes DELIMITED only for plain text, and ignores NULL DEFINED AS.
    storage.delimited =
        text.delimiter.size() == 1 && (job.to == Dialect::Hive || storage.format == Format::Text);
    if (text.delimiter.size() == 1) storage.serde = storage.delimited ? "" : kLazySimple;
    if (!storage.delimited) setByte("colelction.delim", text.itemDelimiter);
    if (text.nullMarker.value_or(kDefaultNull) != kDefaultNull)
      (job.to == Dialect::Hive ? keys : table.properties)
          .set(kNullFormat, text.nullMarker.value_or(""));
    if (job.from == Dialect::Dws && !text.escape.empty())
      job.report(Code::RowsMayDiffer, text.span,
                 "DWS reads `\\n` and `\\t` in the data as a line end and a tab, and Hive's SerDe "
                 "as letters");
  }
  // A table's properties reach its SerDe too, and need no SERDE clause.
  for (const Property& other : storage.serdeProperties)
    (storage.delimited ? table.properties : keys).set(other.key, other.value, other.span);
  storage.serdeProperties = std::move(keys);
}

}  // namespace

void resolveText(Table& table, Job& job) {
  Storage& storage = table.storage;
  TextLayout& text = storage.text;
  text.span = storage.span;
  if (!storage.provider.empty()) {
    if (storage.format == Format::Csv) readSparkCsv(storage, job.arena);
  } else if (storage.format <= Format::Regex || storage.format == Format::SequenceFile) {
    if (storage.format == Format::Text || storage.format == Format::SequenceFile)
      readLazySimple(table, job);
    if (storage.format == Format::Csv) readOpenCsv(table);
    text.encoding = take(table, kEncoding).value_or(Property{}).value;
    for (const auto& [key, lines] :
         {std::pair(kHeader, &text.headerLines), std::pair(kFooter, &text.footerLines)}) {
      const auto given = take(table, key);
      if (given && !toInt(given->value))
        storage.obstacle = job.arena.cat('`', key, "` is not a number");
      *lines = given ? std::max(toInt(given->value).value_or(0), 0) : 0;
      if (*lines == 0 || !given) continue;
      text.span = given->span;
      if (job.from != Dialect::Spark || job.same()) continue;
      job.report(Code::ClauseDropped, given->span, cat('`', key, '`'),
                 "Spark ignores it, and reads those lines as rows");
      *lines = 0;
    }
  }
  if (isOneOf(text.encoding, "utf-8 utf8")) text.encoding = {};
  const bool serdeRecodes =
      storage.format == Format::Text || storage.format == Format::SequenceFile;
  if (!text.encoding.empty() && storage.provider.empty() && !serdeRecodes)
    storage.obstacle = "whether its SerDe obeys `serialization.encoding` depends on the version";
}

bool needsSparkCsv(const Table& table, const Job& job) {
  const Storage& storage = table.storage;
  if (job.to != Dialect::Spark || job.same() ||
      (storage.format != Format::Text && storage.format != Format::Csv))
    return false;
  return storage.text.headerLines > 0 || storage.text.delimiter.size() > 1 ||
         (storage.format == Format::Csv && storage.text.nullMarker);
}

Text textObstacle(const Table& table, const Job& job) {
  const Storage& storage = table.storage;
  const TextLayout& text = storage.text;
  if (job.same()) return {};
  if (job.to == Dialect::Hive) {
    const bool single = storage.format == Format::Csv ? countCharacters(text.delimiter) == 1
                                                      : text.delimiter.size() <= 1;
    if (storage.format == Format::Csv && !text.encoding.empty())
      return "OpenCSVSerde reads only UTF-8";
    if (storage.format == Format::Csv && !text.nullMarker.value_or("").empty())
      return "OpenCSVSerde has no null marker";
    if (storage.format == Format::Csv && text.multiLine && job.from == Dialect::Spark)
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
  if (storage.format == Format::Text && !text.escape.empty())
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

void spellText(Table& table, Job& job) {
  Storage& storage = table.storage;
  const TextLayout& text = storage.text;
  if (needsSparkCsv(table, job)) {
    storage.serde = {};
    dropProperties(storage.serdeProperties, job, [](const Property& /*property*/) { return true; });
    spellSparkCsv(table, job);
    return;
  }
  if (storage.format != Format::Json && storage.format != Format::Regex) spellSerde(table, job);
  storage.options.clear();
  storage.storedAs = storage.format == Format::SequenceFile ? "SEQUENCEFILE" : "TEXTFILE";
  if (!text.encoding.empty()) table.properties.set(kEncoding, text.encoding);
  if (text.headerLines > 0) table.properties.set(kHeader, job.arena.cat(text.headerLines));
  if (text.footerLines > 0) table.properties.set(kFooter, job.arena.cat(text.footerLines));
}

}  // namespace ddlport::lake
