#include "dialects/dws/user_types.h"

#include "dialects/dws/dws.h"
#include "passes/passes.h"

namespace ddlport::dws {
namespace {

const Type& elementOf(const Type& type) {
  return type.is(TypeKind::Array) ? type.members[0].type : type;
}

}  // namespace

std::optional<TableName> userTypeOf(const Column& column, Arena& arena) {
  const Type& type = elementOf(column.type);
  if (!type.is(TypeKind::Unknown)) return std::nullopt;
  TableName name;
  Scanner words = syntax().scanner(type.spelling, 0);
  for (Lexeme part = words.nextSolid(); part.type != tok::NONE; part = words.nextSolid()) {
    if (part.type == tok::DOT) continue;
    const bool quoted = part.type == tok::QUOTED_NAME;
    if (!quoted && part.type != tok::WORD) return std::nullopt;
    const Text written = words.textOf(part);
    name.schema = name.table;
    name.table = {quoted ? undouble(written, arena) : arena.lower(written), type.span, quoted};
  }
  return name;
}

void setUserType(Column& column, const TableName& name, Arena& arena) {
  std::string spelling;
  printer().tableName(spelling, name);
  Type type = elementOf(column.type);
  type.spelling = arena.keep(spelling);
  if (column.type.is(TypeKind::Array)) {
    column.type.members = {arena.make(Field{.type = type}), 1};
  } else {
    column.type = type;
  }
}

void mapUserTypes(Table& table, Job& job) {
  if (job.from != Dialect::Dws) return;
  for (Column& column : table.columns) {
    std::optional<TableName> name = userTypeOf(column, job.arena);
    if (!name || name->schema.empty()) continue;
    mapName(*name, job);
    setUserType(column, *name, job.arena);
  }
}

}  // namespace ddlport::dws
