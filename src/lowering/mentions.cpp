#include "lowering/mentions.h"

#include "ast/name_index.h"
#include "ast/table_fragments.h"

namespace ddlport {

std::vector<Name> namesIfMentioned(const TablePlan& table) {
  std::vector<Name> names;
  if (!hasMentions(table)) return names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

void respellMentions(TablePlan& table, const std::vector<Name>& oldNames, const Lowering& job) {
  if (oldNames.empty()) return;
  NameIndex index(oldNames.size());
  for (size_t i = 0; i < oldNames.size(); ++i) index.add(oldNames[i].text, i, true);
  const Engine& target = job.target();
  const auto write = [&](std::string& out, ast::Mention& mention, Text spelling) {
    const size_t place = index.find(mention.column);
    if (place == Text::npos) {
      out.append(spelling);
      return;
    }
    const Name& name = table.columns[place].name;
    const bool renamed = name.text != oldNames[place].text;
    const bool lacksQuotes = !mention.quoted && target.syntax.mustQuote(name.text);
    if (renamed || lacksQuotes) {
      target.printer.name(out, name);
      mention.column = name.text;
    } else {
      out.append(spelling);
    }
  };
  forEachFragment(table, job.arena, [&](ast::Fragment& sql) {
    if (!sql.mentions.empty() && !sql.guessed) sql = ast::rewriteMentions(sql, job.arena, write);
  });
}

}  // namespace ddlport
