// Reaches the SQL that a table keeps as it was written: CHECKs, and clauses of the table and
// columns.
#pragma once

#include <functional>
#include <vector>

#include "ast/table.h"
#include "base/arena.h"

namespace ddlport {

/// Whether any of that SQL refers to a column.
bool hasMentions(const CreateTable& table);

/// Lets `edit` change the column's clauses. Copies of the column keep the ones that they had.
void editClauses(Column& column, Arena& arena,
                 const std::function<void(std::vector<Clause>&)>& edit);

/// Lets `edit` change each fragment.
void forEachFragment(CreateTable& table, Arena& arena,
                     const std::function<void(ast::Fragment&)>& edit);

}  // namespace ddlport
