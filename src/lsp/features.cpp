#include "lsp/features.h"

#include "ddlport/rewrite.h"

namespace ddlport::lsp {
namespace {

// The protocol's SymbolKind.
constexpr int kClassSymbol = 5;
constexpr int kFieldSymbol = 8;

Result described(const Document& document, Options& options) {
  options.describeTables = true;
  return convert(document.text(), options);
}

bool touches(const Document& document, const Range& range, size_t begin, size_t end) {
  return document.offsetOf(range.start) <= end && begin <= document.offsetOf(range.end);
}

std::string hoverText(const ColumnResult& column, const Options& options) {
  std::string text = cat(column.sourceName, ' ', column.sourceType);
  if (!column.targetType.empty()) {
    append(text, "\nin ", dialectName(options.to.value_or(options.from)), ": ", column.targetName,
           ' ', column.targetType);
    append(text, "\nwhy: ", column.reason.empty() ? "it holds the same values" : column.reason);
  }
  if (!column.comment.empty()) append(text, "\n\n", column.comment);
  return text;
}

/// These two give the protocol's WorkspaceEdit.
Json edit(const std::string& uri, const Json& range, Text text) {
  return {{"changes", {{uri, Json::array({{{"range", range}, {"newText", text}}})}}}};
}

Json edit(const Document& document, const std::string& uri, const std::vector<Edit>& edits) {
  Json changes = Json::array();
  for (const Edit& each : edits)
    changes.push_back({{"range", document.range(each.range)}, {"newText", each.text}});
  return {{"changes", {{uri, changes}}}};
}

}  // namespace

Json hover(const Document& document, Options options, const Json& position) {
  const size_t at = document.offsetOf(position);
  for (const TableResult& table : described(document, options).tables) {
    for (const ColumnResult& column : table.columns) {
      if (!touches(document, column.range, at, at)) continue;
      // Plain text, so that no name or comment is taken for markup.
      return {{"contents", {{"kind", "plaintext"}, {"value", hoverText(column, options)}}},
              {"range", document.range(column.range)}};
    }
  }
  return nullptr;
}

Json symbols(const Document& document, Options options) {
  Json tables = Json::array();
  for (const TableResult& table : described(document, options).tables) {
    if (trim(table.sourceName).empty()) continue;
    const size_t begin = document.offsetOf(table.range.start);
    const size_t end = document.offsetOf(table.range.end);
    Json columns = Json::array();
    for (const ColumnResult& column : table.columns) {
      // A child lies within its parent, and a column that an ALTER adds does not.
      const Json range = document.range(
          touches(document, column.range, begin, end) ? column.range : table.nameRange);
      columns.push_back({{"name", column.sourceName},
                         {"detail", column.sourceType},
                         {"kind", kFieldSymbol},
                         {"range", range},
                         {"selectionRange", range}});
    }
    tables.push_back({{"name", table.sourceName},
                      {"kind", kClassSymbol},
                      {"range", document.range(begin, end)},
                      {"selectionRange", document.range(table.nameRange)},
                      {"children", std::move(columns)}});
  }
  return tables;
}

Json convertFileEdit(const Document& document, const Options& options, const std::string& uri) {
  const std::string text = rewriteScript(document.text(), options);
  if (text.empty()) return edit(document, uri, {});
  return edit(uri, document.range(0, document.text().size()), text);
}

Json codeActions(const Document& document, Options options, const std::string& uri,
                 const Json& range, bool lazy) {
  const size_t begin = document.offsetOf(range.at("start"));
  const size_t end = document.offsetOf(range.at("end"));
  const Result result = described(document, options);
  Json actions = Json::array();
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.replacement.empty() || !touches(document, diagnostic.range, begin, end))
      continue;
    actions.push_back(
        {{"title", "Replace with " + diagnostic.replacement},
         {"kind", "quickfix"},
         {"isPreferred", true},
         {"edit", edit(uri, document.range(diagnostic.range), diagnostic.replacement)}});
  }
  if (!options.to) return actions;
  const Text target = dialectName(*options.to);
  for (const TableResult& table : result.tables) {
    if (table.sql.empty() || !touches(document, table.range, begin, begin)) continue;
    const std::vector<Edit> edits = rewriteTable(document.text(), options, table.range.start);
    if (edits.empty()) continue;
    actions.push_back({{"title", cat("Convert table ", table.sourceName, " to ", target)},
                       {"kind", "refactor.rewrite"},
                       {"edit", edit(document, uri, edits)}});
  }
  // Errors between tables, such as a clash of names, are known only to a whole run.
  const bool convertsWhole = result.summary.errors == 0 && result.summary.converted > 0;
  if (!convertsWhole || !canRewriteScript(document.text(), options)) return actions;
  actions.push_back({{"title", cat("Convert the file to ", target)},
                     {"kind", "refactor.rewrite"},
                     {"data", {{"uri", uri}}}});
  if (!lazy) actions.back()["edit"] = convertFileEdit(document, options, uri);
  return actions;
}

}  // namespace ddlport::lsp
