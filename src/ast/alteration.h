// One change to a target's table, ready to be printed as a statement of its own.
#pragma once

#include <variant>
#include <vector>

#include "ast/table.h"

namespace ddlport {

namespace alteration {

struct AddColumns {
  std::vector<Column> columns;
};
struct CommentOnTable {
  Text comment;
};
/// The column's type is known only where `Alteration::mayRestateColumns` says so.
struct CommentOnColumn {
  Column column;
};
struct RenameTable {
  TableName newName;
};
struct RenameColumn {
  Name oldName;
  Name newName;
};
struct WidenColumn {
  Column column;
};

}  // namespace alteration

struct Alteration {
  using Action =
      std::variant<alteration::AddColumns, alteration::CommentOnTable, alteration::CommentOnColumn,
                   alteration::RenameTable, alteration::RenameColumn, alteration::WidenColumn>;

  Action action;
  TableName table;
  Dialect dialect = Dialect::Hive;  ///< of the source
  bool external = false;
  /// The columns have their types from the target's table, and that has no constraint or default
  /// which an engine could lose when it makes a column anew.
  bool mayRestateColumns = false;
};

}  // namespace ddlport
