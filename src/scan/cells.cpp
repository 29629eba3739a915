// Results that were saved as CSV or TSV, with a definition or one line of it in each row.
#include <algorithm>

#include "scan/lines.h"
#include "scan/wrappers.h"

namespace ddlport {
namespace {

constexpr Text kDelimiters = ",;\t";
constexpr char kOneColumn = '\n';

/// Where the definitions are.
struct Layout {
  size_t start = 0;  ///< of the first row; the header, if there is one
  bool hasHeader = false;
  char delimiter = kOneColumn;
  size_t column = 0;
};

struct Field {
  Text content;  ///< without its quotes, but with the inner ones doubled
  bool quoted = false;
  size_t end = 0;  ///< at the delimiter or the line end
};

/// The closing quote of a field that opens at `open`; npos if there is none.
size_t closingQuote(Text text, size_t open) {
  size_t at = text.find('"', open + 1);
  while (at != Text::npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

Field fieldAt(Text text, size_t at, char delimiter) {
  const auto endFrom = [&](size_t from) {
    while (from < text.size() && text[from] != delimiter && text[from] != '\n') ++from;
    return from;
  };
  const size_t close = text.substr(at).starts_with('"') ? closingQuote(text, at) : Text::npos;
  if (close != Text::npos) {
    const size_t end = endFrom(close + 1);
    // Spreadsheets add empty columns.
    if (text.substr(close + 1, end - close - 1).find_first_not_of(",;\t ") == Text::npos)
      return {text.substr(at + 1, close - at - 1), true, end};
  }
  return {text.substr(at, endFrom(at) - at), false, endFrom(at)};
}

/// The number of the first field that passes the test, in the row at `at`.
template <class Test>
std::optional<size_t> findColumn(Text text, size_t at, char delimiter, Test test) {
  for (size_t column = 0; at < text.size(); ++column) {
    const Field field = fieldAt(text, at, delimiter);
    if (test(field)) return column;
    if (field.end == text.size() || text[field.end] == '\n') break;
    at = field.end + 1;
  }
  return std::nullopt;
}

bool isHeading(const Field& field) { return isDefinitionHeading(field.content); }
bool holdsDefinition(const Field& field) { return field.quoted && startsDefinition(field.content); }

bool mayBeHeader(Text line) {
  const auto fits = [](char c) { return isWordChar(c) || !isAscii(c) || contains(",;\t\" ", c); };
  return !startsDefinition(line) && !line.ends_with(';') && std::ranges::all_of(line, fits);
}

/// A result that is the whole text.
std::optional<Layout> layoutAtTop(Text text) {
  LineReader lines(text);
  while (!lines.done() && trim(lines.peek()).empty()) lines.next();
  const size_t start = lines.at;
  const Text first = lines.next();
  const Text second = lines.peek();
  if (second.empty() && !first.starts_with('"')) return std::nullopt;
  // Some programs quote only the cells that hold a comma.
  const bool quotedBelow = startsDefinition(first) && first.ends_with('(') &&
                           second.starts_with("\"  ") && second.ends_with('"');
  if (quotedBelow || holdsDefinition(fieldAt(text, start, kOneColumn))) return Layout{start};
  if (!mayBeHeader(first)) return std::nullopt;
  for (const char delimiter : kDelimiters) {
    if (!contains(first, delimiter)) continue;
    std::optional<size_t> column = findColumn(text, start, delimiter, isHeading);
    if (!column) column = findColumn(text, lines.at, delimiter, holdsDefinition);
    if (column) return Layout{start, true, delimiter, *column};
  }
  if (!second.empty() && holdsDefinition(fieldAt(text, lines.at, kOneColumn)))
    return Layout{start, true};
  return std::nullopt;
}

/// A result of one column, under the engine's heading, after whatever the client said first.
std::optional<Layout> layoutUnderHeading(Text text) {
  const size_t heading = headOf(text).find("createtab_stmt");
  if (heading == Text::npos) return std::nullopt;
  const size_t start = text.rfind('\n', heading) + 1;
  if (!isHeading(fieldAt(text, start, kOneColumn))) return std::nullopt;
  LineReader lines(text, start);
  lines.next();
  const bool quoted = lines.next().starts_with('"') || lines.next().starts_with('"');
  if (!quoted) return std::nullopt;
  return Layout{start, true};
}

void keepField(const Field& field, LineWriter& out) {
  Text rest = field.content;
  if (field.quoted) out.margin(1);
  for (size_t at = rest.find("\"\""); field.quoted && at != Text::npos; at = rest.find("\"\"")) {
    out.keep(rest.substr(0, at + 1));
    rest.remove_prefix(at + 2);
  }
  out.keep(rest);
}

/// Beeline's older formats, csv and tsv, put each row in single quotes and escape nothing.
std::string withoutSingleQuotes(Text text) {
  LineWriter out;
  for (LineReader lines(text); !lines.done();) {
    const Text line = lines.next();
    const bool quoted = line.size() > 1 && line.starts_with('\'') && line.ends_with('\'');
    if (quoted) out.margin(1);
    out.keepLine(quoted ? line.substr(1, line.size() - 2) : line);
  }
  return out.take();
}

}  // namespace

Unwrapped withoutNulQuotes(Text text) {
  const auto atLineEdge = [&](size_t at) {
    return at == 0 || at + 1 == text.size() || text[at - 1] == '\n' || text[at + 1] == '\n';
  };
  const Text head = headOf(text);
  if (!contains(head, '\0')) return std::nullopt;
  // UTF-16 without its mark has NULs all over.
  for (size_t at = head.find('\0'); at != Text::npos; at = head.find('\0', at + 1)) {
    if (!atLineEdge(at)) return std::nullopt;
  }
  std::string out;
  out.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\0' || !atLineEdge(at)) out.push_back(text[at]);
  }
  return out;
}

Unwrapped withoutCsv(Text text) {
  if (contains(headOf(text), "'createtab_stmt'\n")) return withoutSingleQuotes(text);
  std::optional<Layout> layout = layoutAtTop(text);
  if (!layout) layout = layoutUnderHeading(text);
  if (!layout) return std::nullopt;

  LineWriter out;
  out.keep(text.substr(0, layout->start));
  size_t column = 0;
  bool inHeader = layout->hasHeader;
  for (size_t at = layout->start; at < text.size();) {
    const Field field = fieldAt(text, at, layout->delimiter);
    if (!inHeader && column == layout->column && !isHeading(field)) {
      keepField(field, out);
    } else if (contains(field.content, '\n')) {
      out.drop(field.content);
    } else {
      out.margin(field.end - at + 1);
    }
    ++column;
    at = field.end + 1;
    if (field.end < text.size() && text[field.end] != '\n') continue;
    out.endLine();
    column = 0;
    inHeader = false;
  }
  return out.take();
}

}  // namespace ddlport
