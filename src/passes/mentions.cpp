#include "passes/mentions.h"

#include "model/fragments.h"

namespace ddlport {

void checkMentions(Table& table, Job& job) {
  if (!table.likes.empty() || table.columns.empty() || !hasMentions(table)) return;
  const ColumnIndex index(table.columns);
  const auto check = [&](const ast::Fragment& sql, Span span) {
    if (sql.guessed) return;
    for (const ast::Mention& mention : sql.mentions) {
      if (index.find(mention.column) != Text::npos) continue;
      job.refuse(span, cat("the table has no column `", mention.column, '`'));
      return;
    }
  };
  for (const Constraint& constraint : table.constraints) check(constraint.check, constraint.span);
  for (const Clause& clause : table.clauses) check(clause.sql, clause.span);
  for (const Column& column : table.columns) {
    for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next)
      check(clause->sql, clause->span);
  }
}

std::vector<Name> namesIfMentioned(const Table& table) {
  std::vector<Name> names;
  if (!hasMentions(table)) return names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

void respellMentions(Table& table, const std::vector<Name>& oldNames, Job& job) {
  if (oldNames.empty()) return;
  ColumnIndex index(oldNames.size());
  for (size_t i = 0; i < oldNames.size(); ++i) index.add(oldNames[i].text, i, true);
  const DialectInfo& target = job.target();
  const auto write = [&](std::string& out, ast::Mention& mention, Text spelling) {
    const size_t place = index.find(mention.column);
    if (place == Text::npos) {
      out.append(spelling);
      return;
    }
    const Name& name = table.columns[place].name;
    const bool renamed = name.text != oldNames[place].text;
    const bool lacksQuotes = !mention.quoted && target.syntax->mustQuote(name.text);
    if (renamed || lacksQuotes) {
      target.printer->name(out, name);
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
