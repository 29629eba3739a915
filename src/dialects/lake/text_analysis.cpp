// From a SerDe's properties or Spark's options to the layout of text files.
#include <algorithm>

#include "dialects/lake/lake.h"

namespace ddlport::lake {
namespace {

/// A SerDe knows its keys in one spelling only.
std::optional<Property> takeExactly(Properties& properties, Text key) {
  const auto found = std::ranges::find(properties, key, &Property::key);
  if (found == properties.end()) return std::nullopt;
  const Property taken = *found;
  properties.erase(found);
  return taken;
}

/// Takes the key from both places; the table's properties override the SerDe's.
std::optional<Property> take(TableDefinition& table, Text key) {
  const auto ofSerde = takeExactly(table.storage.serdeProperties, key);
  const auto ofTable = takeExactly(table.properties, key);
  return ofTable ? ofTable : ofSerde;
}

/// LazySimpleSerDe's rule: a number is that byte; otherwise the first character's low byte is.
Text asByte(const std::optional<Property>& given, Text otherwise, Analysis& job) {
  if (!given || given->value.empty()) return otherwise;
  const Text value = given->value;
  if (const auto number = toInt(value); number && std::in_range<std::int8_t>(*number))
    return job.arena.cat(static_cast<char>(*number));
  const Text byte = job.arena.cat(static_cast<char>(firstCodePoint(value) & 0xffU));
  if (job.isChecking() || given->key == "escape.delim") return byte;
  if (value.size() == 1 && isLetter(value[0])) {
    job.report(diag::OddDelimiter, given->span,
               cat("the letter `", value, "`; a backslash may be missing"));
  } else if (value.size() > 1) {
    job.report(diag::OddDelimiter, given->span,
               cat("only the byte ", static_cast<int>(static_cast<unsigned char>(byte[0])),
                   ", not all of `", value, '`'));
  }
  return byte;
}

void readLazySimple(TableDefinition& table, Analysis& job) {
  TextLayout& text = table.files.text;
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

void readOpenCsv(TableDefinition& table) {
  TextLayout& text = table.files.text;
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

void readSparkCsv(TableDefinition& table, Arena& arena) {
  const Properties& options = table.storage.options;
  TextLayout& text = table.files.text;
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
  if (text.quote.empty()) table.files.format = Format::Text;
  if (text.delimiter.empty()) table.files.obstacle = "its separator is empty";
}

}  // namespace

void resolveText(TableDefinition& table, Analysis& job) {
  StorageClauses& storage = table.storage;
  TextLayout& text = table.files.text;
  text.span = storage.span;
  if (!storage.provider.empty()) {
    if (table.files.format == Format::Csv) readSparkCsv(table, job.arena);
  } else if (isTextual(table.files.format) || table.files.format == Format::Unstated) {
    if (table.files.format == Format::Text || table.files.format == Format::SequenceFile)
      readLazySimple(table, job);
    if (table.files.format == Format::Csv) readOpenCsv(table);
    text.encoding = take(table, kEncoding).value_or(Property{}).value;
    for (const auto& [key, lines] :
         {std::pair(kHeader, &text.headerLines), std::pair(kFooter, &text.footerLines)}) {
      const auto given = take(table, key);
      if (given && !toInt(given->value))
        table.files.obstacle = job.arena.cat('`', key, "` is not a number");
      *lines = given ? std::max(toInt(given->value).value_or(0), 0) : 0;
      if (given && *lines > 0) text.span = given->span;
    }
  }
  if (isOneOf(text.encoding, "utf-8 utf8")) text.encoding = {};
  const bool serdeRecodes =
      table.files.format == Format::Text || table.files.format == Format::SequenceFile;
  if (!text.encoding.empty() && storage.provider.empty() && !serdeRecodes)
    table.files.obstacle =
        "whether its SerDe obeys `serialization.encoding` depends on the version";
}

}  // namespace ddlport::lake
