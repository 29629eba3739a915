#include "driver/alterations.h"

#include "passes/passes.h"

namespace ddlport {
namespace {

using enum Alteration::Kind;
using Alterations = std::optional<std::vector<Alteration>>;

/// A column whose type is of no concern. Every target has this one, and says nothing about it.
Column untyped(const Name& name) {
  return {.name = name, .type = {.kind = TypeKind::Boolean, .span = name.span}};
}

bool isAtTheEnd(const Placement& place) { return !place.first && place.after.empty(); }

Alterations only(Alteration alteration) { return std::vector{std::move(alteration)}; }

Alterations tableComment(Text comment, Span span) {
  return only(
      {TableComment, {.comment = comment, .commentSpan = span, .columns = {untyped({"c", span})}}});
}

/// Engines change a type in place only within its family.
bool widens(const Type& wide, const Type& narrow) {
  const auto isVarying = [](const Type& type) { return type.isText() && !type.is(TypeKind::Char); };
  const bool sameFamily =
      (wide.isNumber() && narrow.isNumber() && wide.isFloat() == narrow.isFloat()) ||
      (isVarying(wide) && isVarying(narrow));
  return sameFamily && holdsAll(wide, narrow, 1);
}

/// Hive's CHANGE repeats the name and the type, so only the table tells what is new.
Alterations columnEdits(const change::EditColumn& edit, Span span, const Table* before) {
  const Column* old = before != nullptr ? before->column(edit.name.text) : nullptr;
  const bool needsTable = edit.type && old == nullptr;
  if (needsTable || edit.notNull || edit.defaultValue || !isAtTheEnd(edit.place))
    return std::nullopt;

  std::vector<Alteration> parts;
  const bool renames = !edit.newName.empty() && edit.newName.text != edit.name.text;
  const Name& name = renames ? edit.newName : edit.name;
  if (renames) parts.push_back({RenameColumn, {.columns = {untyped(edit.name), untyped(name)}}});
  if (edit.type) {
    const Column typed{.name = name, .type = *edit.type};
    if (spellType(before->dialect, typed) != spellType(before->dialect, {.type = old->type})) {
      if (!widens(typed.type, old->type)) return std::nullopt;
      parts.push_back({WidenColumn, {.columns = {typed}}});
    }
  }
  if (edit.comment) {
    Column column = untyped(name);
    column.comment = *edit.comment;
    column.commentSpan = span;
    parts.push_back({ColumnComment, {.columns = {column}}});
  }
  return parts;
}

}  // namespace

Alterations alterationsOf(const Change& change, const Table* before) {
  if (const auto* rename = std::get_if<change::Rename>(&change.what))
    return only({Rename, {.columns = {untyped({"c", change.span})}}, rename->name});
  if (const auto* set = std::get_if<change::SetComment>(&change.what))
    return tableComment(set->comment, change.span);
  if (const auto* edit = std::get_if<change::EditColumn>(&change.what))
    return columnEdits(*edit, change.span, before);
  if (const auto* set = std::get_if<change::SetProperties>(&change.what)) {
    const bool setsOnlyComment = set->of == change::SetProperties::Of::Table && !set->remove &&
                                 set->properties.size() == 1 && set->properties[0].key == "comment";
    if (setsOnlyComment) return tableComment(set->properties[0].value, change.span);
  }
  if (const auto* add = std::get_if<change::AddColumn>(&change.what)) {
    const bool isThere = before != nullptr && before->column(add->column.name.text) != nullptr;
    if (isThere && add->ifNotExists) return std::vector<Alteration>();
    if (isAtTheEnd(add->place)) return only({AddColumns, {.columns = {add->column}}});
  }
  return std::nullopt;
}

}  // namespace ddlport
