#include "cli/text_table.h"

#include <algorithm>
#include <span>

namespace ddlport::cli {
namespace {

void dropFinalBlanks(std::string& out) {
  while (out.ends_with(' ')) out.pop_back();
}

std::string aligned(const std::vector<Row>& rows) {
  constexpr size_t kGap = 2;
  std::vector<size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], countCharacters(row[i]));
  }
  std::string out;
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      out.append(row[i]);
      out.append(widths[i] - countCharacters(row[i]) + kGap, ' ');
    }
    dropFinalBlanks(out);
    out.push_back('\n');
  }
  return out;
}

void appendMarkdownRow(std::string& out, const Row& row) {
  for (const std::string& cell : row) append(out, "| ", cell, ' ');
  dropFinalBlanks(out);
  out.append(" |\n");
}

std::string markdown(const std::vector<Row>& rows) {
  std::string out;
  const Row& heading = rows.front();
  appendMarkdownRow(out, heading);
  for (size_t i = 0; i < heading.size(); ++i) out.append("|---");
  out.append("|\n");
  for (const Row& row : std::span(rows).subspan(1)) appendMarkdownRow(out, row);
  return out;
}

}  // namespace

std::string formatRows(const std::vector<Row>& rows, TableStyle style) {
  return style == TableStyle::Markdown ? markdown(rows) : aligned(rows);
}

std::string codeCell(Text text) {
  if (text.empty()) return {};
  return cat('`', join(split(text, '|'), "\\|"), '`');
}

}  // namespace ddlport::cli
