#include "ast/table_fragments.h"

#include <ranges>

namespace ddlport {

bool hasMentions(const CreateTable& table) {
  for (const Constraint& constraint : table.constraints) {
    if (!constraint.check.mentions.empty()) return true;
  }
  for (const Clause& clause : table.clauses) {
    if (!clause.sql.mentions.empty()) return true;
  }
  for (const Column& column : table.columns) {
    for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next) {
      if (!clause->sql.mentions.empty()) return true;
    }
  }
  return false;
}

void editClauses(Column& column, Arena& arena,
                 const std::function<void(std::vector<Clause>&)>& edit) {
  if (column.clauses == nullptr) return;
  std::vector<Clause> clauses;
  for (const Clause* clause = column.clauses; clause != nullptr; clause = clause->next)
    clauses.push_back(*clause);
  edit(clauses);
  column.clauses = nullptr;
  for (Clause& clause : std::views::reverse(clauses)) {
    clause.next = column.clauses;
    column.clauses = arena.make(clause);
  }
}

void forEachFragment(CreateTable& table, Arena& arena,
                     const std::function<void(ast::Fragment&)>& edit) {
  const auto editAll = [&](std::vector<Clause>& clauses) {
    for (Clause& clause : clauses) edit(clause.sql);
  };
  for (Constraint& constraint : table.constraints) edit(constraint.check);
  editAll(table.clauses);
  for (Column& column : table.columns) editClauses(column, arena, editAll);
}

}  // namespace ddlport
