// The statements that are converted on their own: schemas, user types, and changes to a table made
// elsewhere.
#include "catalog/user_types.h"
#include "dialects/dws/user_types.h"
#include "driver/worker.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

/// The change as a table that the passes can work on. Nothing if data could go, or no target has
/// it.
std::optional<Alteration> asAlteration(const Change& change) {
  using enum Alteration::Kind;
  const auto named = [](const Name& name) {
    return Column{.name = name, .type = {.kind = TypeKind::Boolean, .span = name.span}};
  };
  const Column any = named({"c", change.span});
  const auto comment = [&](Text text) {
    return Alteration{TableComment,
                      {.comment = text, .commentSpan = change.span, .columns = {any}}};
  };
  using Result = std::optional<Alteration>;
  return std::visit(
      Overloaded{[&](const change::Rename& rename) -> Result {
                   return Alteration{Rename, {.columns = {any}}, rename.name};
                 },
                 [&](const change::SetComment& set) -> Result { return comment(set.comment); },
                 [&](const change::SetProperties& set) -> Result {
                   const bool onlyComment = set.of == change::SetProperties::Of::Table &&
                                            !set.remove && set.properties.size() == 1 &&
                                            set.properties[0].key == "comment";
                   return onlyComment ? Result(comment(set.properties[0].value)) : std::nullopt;
                 },
                 [&](const change::AddColumn& add) -> Result {
                   return add.place.first || !add.place.after.empty()
                              ? std::nullopt
                              : Result({AddColumns, {.columns = {add.column}}});
                 },
                 [&](const change::EditColumn& edit) -> Result {
                   if (edit.type || edit.notNull || edit.defaultValue || edit.place.first ||
                       !edit.place.after.empty())
                     return std::nullopt;
                   if (!edit.comment)
                     return edit.newName.empty()
                                ? std::nullopt
                                : Result({RenameColumn,
                                          {.columns = {named(edit.name), named(edit.newName)}}});
                   Column column = named(edit.name);
                   column.comment = *edit.comment;
                   column.commentSpan = change.span;
                   return Alteration{ColumnComment, {.columns = {column}}};
                 },
                 [](const auto& /*other*/) -> Result { return std::nullopt; }},
      change.what);
}

}  // namespace

void Worker::alter(Index index) {
  const Statement& statement = script_->statements[index];
  Parsed parsed = loader_.parse(*script_, index, report_);
  if (std::holds_alternative<Schema>(parsed)) {
    report_.findings.clear();
    schema(index);
    return;
  }
  auto* alter = std::get_if<Alter>(&parsed);
  if (alter == nullptr) {
    finish(index, firstWord(statement), run_.settings.policy);
    return;
  }
  script_->qualify(alter->table, statement);
  if (!run_.settings.selects(alter->table, syntaxOf(statement.dialect).defaultSchema)) {
    report_.findings.clear();
    return;
  }
  script_->checkDatabase(alter->table, report_);
  bool written = false;
  for (const Change& change : alter->changes) {
    if (options_.to && !report_.failed())
      written = alterOne(alter->table, change, statement) || written;
  }
  const Code skipped =
      written || report_.findings.empty() ? Code::None : report_.findings.back().code;
  finish(index, alter->table.span(), run_.settings.policy, skipped).table =
      arena_.keep(alter->table.display());
}

bool Worker::alterOne(const TableName& name, const Change& change, const Statement& statement) {
  const auto skip = [&](Text why) {
    report_(Code::AlterSkipped, change.span, name.display(), why);
    return false;
  };
  if (const auto* other = std::get_if<change::Unmodelled>(&change.what);
      other != nullptr && other->harmless) {
    report_(Code::SettingSkipped, change.span, "this change");
    return false;
  }
  std::optional<Alteration> alteration = asAlteration(change);
  if (!alteration || !writesSql_ || run_.extension != nullptr)
    return skip("its table is not made earlier in this file");

  const TableSettings settings =
      run_.settings.forTable(name, syntaxOf(statement.dialect).defaultSchema);
  const TableRule rule{.columnTypes = settings.rule.columnTypes};
  Reporter own(arena_);
  Job job = this->job(statement.dialect, rule, own);
  job.as = TableKind::Table;
  Table& table = alteration->table;
  table.dialect = statement.dialect;
  table.name = name;
  qualifyUserTypes(table, *script_, statement, run_.catalog, arena_);
  readTable(table, job);
  if (!own.failed()) writeTable(table, job);
  if (alteration->kind == Alteration::Kind::Rename) {
    if (statement.dialect == Dialect::Hive) script_->qualify(alteration->newName, statement);
    if (alteration->newName.schema.empty())
      alteration->newName = {name.catalog, name.schema, alteration->newName.table};
    mapName(alteration->newName, job);
  }
  std::erase_if(own.findings, [](const Finding& f) {
    return f.code == Code::RowStorage || f.code == Code::RuleUnused ||
           f.code == Code::FormatChanged;
  });
  report_.findings.insert(report_.findings.end(), own.findings.begin(), own.findings.end());
  if (own.failed()) return false;

  // If another input makes the table, that says which kind it becomes.
  table.external = settings.rule.as.value_or(options_.as) == TableKind::Foreign;
  if (const Catalog::Place place = run_.catalog.find(tableKey(name, statement.dialect));
      place.count > 0) {
    const std::shared_ptr<const Script> other = run_.catalog.script(place.input);
    Worker maker(run_, place.input, other, parser_, batch_);
    const Converted& made = maker.converted(place.statement);
    if (!made.table || made.exports) return skip("its table is not converted");
    table.external = made.table->external;
  }
  return printer_->alter(batch_.sql, *alteration) ||
         skip(cat(job.target().title, " cannot say it without the table's definition"));
}

void Worker::schema(Index index) {
  const Statement& statement = script_->statements[index];
  Text remarks;
  Parsed parsed = loader_.parse(*script_, index, report_, &remarks);
  auto* schema = std::get_if<Schema>(&parsed);
  const Span place = schema != nullptr ? schema->name.schema.span : firstWord(statement);
  std::unique_ptr<Attachment> attachment;
  Code skipped = Code::None;
  if (schema != nullptr && writesSql_ && !report_.failed()) {
    const TableRule noRule;
    Job job = this->job(statement.dialect, noRule, report_);
    if (job.target().writeSchema != nullptr) {
      for (const Span span : schema->dropped)
        report_(Code::ClauseDropped, span, "this clause of the database", "it is not carried over");
      hidePropertySecrets(schema->properties, job);
      schema->comment = withoutSecrets(schema->comment, place, "the comment", job);
      schema->dialect = statement.dialect;
      mapName(schema->name, job);
      job.target().writeSchema(*schema, job);
    }
    const size_t start = batch_.sql.size();
    printer_->remarks(batch_.sql, "", remarks);
    if (!printer_->schema(batch_.sql, *schema)) {
      batch_.sql.resize(start);
      skipped = Code::StatementSkipped;
      report_(skipped, firstWord(statement), "this statement about a database");
    } else if (run_.extension != nullptr) {
      attachment = run_.extension->convert(*schema);
    }
  }
  finish(index, place, run_.settings.policy, skipped).attachment = std::move(attachment);
}

void Worker::userType(Index index) {
  const Statement& statement = script_->statements[index];
  // Other targets get the values as text, and need no type.
  if (options_.to && options_.to != statement.dialect) {
    skip(index);
    return;
  }
  Text remarks;
  Parsed parsed = loader_.parse(*script_, index, report_, &remarks);
  if (auto* type = std::get_if<UserType>(&parsed)) {
    Table& shape = type->shape;
    const TableRule noRule;
    Job job = this->job(statement.dialect, noRule, report_);
    script_->qualify(shape.name, statement);
    script_->checkDatabase(shape.name, report_);
    qualifyUserTypes(shape, *script_, statement, run_.catalog, arena_);
    if (!shape.columns.empty()) checkColumns(shape, job);
    if (writesSql_ && !report_.failed()) {
      mapName(shape.name, job);
      dws::mapUserTypes(shape, job);
      printer_->remarks(batch_.sql, "", remarks);
      printer_->userType(batch_.sql, *type);
    }
  }
  finish(index, firstWord(statement), run_.settings.policy);
}

}  // namespace ddlport
