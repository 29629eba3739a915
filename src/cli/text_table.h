// Tables of text, for a terminal or as Markdown.
#pragma once

#include <string>
#include <vector>

#include "base/text.h"

namespace ddlport::cli {

enum class TableStyle : std::uint8_t { Aligned, Markdown };

using Row = std::vector<std::string>;

/// The rows have one length, and there is at least one. In Markdown, the first is the heading.
std::string formatRows(const std::vector<Row>& rows, TableStyle style);

/// The text as code in a cell of a Markdown table. Empty text stays empty.
std::string codeCell(Text text);

}  // namespace ddlport::cli
