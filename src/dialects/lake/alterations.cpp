// Which changes to a table Hive and Spark can be told on their own.
#include "dialects/lake/lake.h"

namespace ddlport::lake {

using namespace alteration;

bool canHiveAlter(const Alteration& change) {
  // Hive changes a column only along with its type, and a partition column not at all.
  const auto canRestate = [&](const Column& column) {
    return change.mayRestateColumns && !column.partition;
  };
  return std::visit(Overloaded{
                        [](const AddColumns&) { return true; },
                        [](const CommentOnTable&) { return true; },
                        [&](const CommentOnColumn& comment) { return canRestate(comment.column); },
                        [](const RenameTable&) { return true; },
                        // A renamed column is lost to ORC and Parquet.
                        [](const RenameColumn&) { return false; },
                        // The files stay as they are, which only a source in Hive has counted on.
                        [&](const WidenColumn& widen) {
                          return change.dialect == Dialect::Hive && canRestate(widen.column);
                        },
                    },
                    change.action);
}

bool canSparkAlter(const Alteration& change) {
  return std::visit(Overloaded{
                        [](const AddColumns&) { return true; },
                        [](const CommentOnTable&) { return true; },
                        [](const CommentOnColumn&) { return true; },
                        [&](const RenameTable& rename) {
                          return rename.newName.schema.text == change.table.schema.text;
                        },
                        [](const RenameColumn&) { return false; },
                        [](const WidenColumn&) { return false; },
                    },
                    change.action);
}

}  // namespace ddlport::lake
