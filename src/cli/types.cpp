// `ddlport types`.
#include "cli/commands.h"
#include "cli/configure.h"
#include "cli/manual.h"

namespace ddlport::cli {

std::string formatTypeTable(const Options& options, TableStyle style) {
  const auto typeCell = [&](const std::string& type) {
    return style == TableStyle::Markdown ? codeCell(type) : type;
  };
  std::vector<Row> rows{{"Source", "Target", "Where", "Code", "Why"}};
  for (const TypeRow& row : typeTable(options)) {
    const Text code = row.diagnostic != nullptr ? row.diagnostic->code : "";
    rows.push_back({typeCell(row.source), typeCell(row.target), std::string(row.when),
                    std::string(code), std::string(row.reason)});
  }
  return formatRows(rows, style);
}

int printTypes(const Request& request) {
  const Config config = configure(request, findConfig(".").value_or(""));
  print(formatTypeTable(config.options, TableStyle::Aligned));
  return kExitSuccess;
}

}  // namespace ddlport::cli
