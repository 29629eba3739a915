#include "catalog/user_types.h"

namespace ddlport {
namespace {

/// The current schema if it has the type, else the only one that does; empty if neither.
Text schemaOf(const TableName& current, const Declarations& declarations) {
  const auto found = declarations.types.find(lower(current.table.text));
  if (found == declarations.types.end()) return {};
  const std::set<std::string>& schemas = found->second;
  if (schemas.contains(std::string(current.schema.text))) return current.schema.text;
  return schemas.size() == 1 ? Text(*schemas.begin()) : Text();
}

}  // namespace

void qualifyUserTypes(CreateTable& table, const Script& script, const Statement& statement,
                      Catalog& catalog, Arena& arena) {
  const Engine& engine = script.engineOf(statement);
  if (engine.asSource.renameUserTypes == nullptr || catalog.settings.target != &engine) return;
  engine.asSource.renameUserTypes(table, arena, [&](TableName& name, const Column* column) {
    // The config knows a type by its spelling.
    const bool configured =
        column != nullptr && catalog.settings.overrideFor(*column, kNoRule) != nullptr;
    if (!name.schema.empty() || configured) return false;
    script.qualify(name, statement);
    const bool declaredHere = script.declarations.types.contains(lower(name.table.text));
    name.schema.text = schemaOf(name, declaredHere ? script.declarations : catalog.declarations());
    return !name.schema.empty();
  });
}

}  // namespace ddlport
