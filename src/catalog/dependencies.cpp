#include "catalog/dependencies.h"

namespace ddlport {
namespace {

void listUserTypes(const Type& type, std::vector<Dependency>& dependencies) {
  if (type.is(TypeKind::Unknown)) {
    const Text bareName = type.spelling.substr(type.spelling.rfind('.') + 1);
    dependencies.push_back({Dependency::Kind::UserType, {.table = {bareName}}, type.span});
  }
  for (const Field& member : type.members) listUserTypes(member.type, dependencies);
}

}  // namespace

void listDependencies(DeclaredTable& table) {
  const CreateTable& statement = table.statement;
  std::vector<Dependency>& dependencies = table.dependencies;
  const Name& schema = statement.name.schema;
  if (!schema.empty())
    dependencies.push_back({Dependency::Kind::Schema, {.table = schema}, schema.span});
  for (const Column& column : statement.columns) listUserTypes(column.type, dependencies);
  for (const Constraint& key : statement.constraints) {
    if (key.kind == Constraint::Kind::ForeignKey)
      dependencies.push_back({Dependency::Kind::ParentTable, key.parent, key.span});
  }
}

}  // namespace ddlport
