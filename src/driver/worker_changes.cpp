// The statements that are converted on their own: schemas, user types, and changes to a table made
// elsewhere.
#include "dialects/dws/user_types.h"
#include "driver/change_writer.h"
#include "driver/worker.h"
#include "passes/passes.h"

namespace ddlport {

void Worker::alter(Index index) {
  const Statement& statement = script_.statements[index];
  // `migrate` takes each change with its table, and only what cannot be read is told here.
  const Life* migrated = run_.extension != nullptr
                             ? run_.catalog.timeline(script_).tableOf({script_.number, index})
                             : nullptr;
  if (migrated != nullptr && migrated->definition.input == script_.number) return;
  Parsed parsed = loader_.parse(script_, index, report_);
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
  qualifyNames(*alter, script_, statement);
  const bool selected =
      run_.settings.selects(alter->table, syntaxOf(statement.dialect).defaultSchema);
  if (!selected || (migrated != nullptr && !report_.failed())) {
    report_.findings.clear();
    return;
  }
  script_.checkDatabase(alter->table, report_);
  const bool written = options_.to && !report_.failed() && writeChanges(*alter, index);
  const Code skipped =
      written || report_.findings.empty() ? Code::None : report_.findings.back().code;
  Record& record = finish(index, alter->table.span(), run_.settings.policy, skipped);
  record.table = arena_.keep(alter->table.display());
  if (written && std::holds_alternative<change::Rename>(alter->changes.front().what)) {
    record.claim =
        claimOf(alter->table, statement.dialect, targetNameOf(alter->table, statement.dialect));
    record.claim.releases = true;
  }
}

bool Worker::writeChanges(const Alter& alter, Index index) {
  const Statement& statement = script_.statements[index];
  const Place place{script_.number, index};
  const TableRule noRule;
  const Job job = this->job(statement.dialect, noRule, report_);
  std::optional<ChangeWriter> writer;
  bool written = false;
  for (const Change& change : alter.changes) {
    const auto* other = std::get_if<change::Unmodelled>(&change.what);
    if (other != nullptr && other->harmless) {
      report_(Code::SettingSkipped, change.span, "this change");
    } else if (!writesSql_ || run_.extension != nullptr) {
      report_(Code::AlterSkipped, change.span, alter.table.display(),
              writesSql_ ? "no input makes its table earlier"
                         : "its table is not made earlier in this file");
    } else {
      if (!writer) {
        writer.emplace(job, alter.table, run_.catalog.timeline(script_).tableOf(place), place,
                       loader_);
      }
      written = writer->write(change, batch_.sql) || written;
    }
  }
  return written;
}

void Worker::schema(Index index) {
  const Statement& statement = script_.statements[index];
  Text remarks;
  Parsed parsed = loader_.parse(script_, index, report_, &remarks);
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
  const Statement& statement = script_.statements[index];
  // Other targets get the values as text, and need no type.
  if (options_.to && options_.to != statement.dialect) {
    skip(index);
    return;
  }
  Text remarks;
  Parsed parsed = loader_.parse(script_, index, report_, &remarks);
  if (auto* type = std::get_if<UserType>(&parsed)) {
    Table& shape = type->shape;
    const TableRule noRule;
    Job job = this->job(statement.dialect, noRule, report_);
    script_.qualify(shape.name, statement);
    script_.checkDatabase(shape.name, report_);
    loader_.qualifyTypes(shape, script_.placeOf(statement));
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
