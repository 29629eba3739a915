// What must hold of a table in any dialect before it can be converted.
#include "base/secrets.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

void reportUnknown(const Type& type, Job& job) {
  const Syntax& syntax = *job.source().syntax;
  const Text word = trim(type.spelling.substr(0, type.spelling.find('(')));
  if (syntax.hasUserTypes && job.surroundings.declaresType(word.substr(word.rfind('.') + 1)))
    return;
  std::vector<Text> known;
  for (const TypeName& name : syntax.typeNames) known.push_back(name.spelling);
  const Text meant = nearestWord(word, known);
  // A name that is neither sized nor close to a built-in one is most likely the user's own type.
  if (syntax.hasUserTypes && job.options.to && meant.empty() && word == type.spelling &&
      !sameWord(word, "string")) {
    job.report(Code::UserType, type.span, type.spelling);
    return;
  }
  job.report(Code::UnknownType, type.span, syntax.title, cat('`', type.spelling, '`'));
  if (!meant.empty()) job.report.suggest(cat(upper(meant), type.spelling.substr(word.size())));
}

/// `hidden` in place of `value`, with a warning, unless `hidden` is empty.
Text replaced(Text value, const std::string& hidden, Span span, Text what, Job& job) {
  if (hidden.empty()) return value;
  if (job.options.to) job.report(Code::SecretHidden, span, what);
  return job.arena.keep(hidden);
}

/// Hides the secrets in the comments of a struct's fields.
void hideMemberSecrets(Type& type, Job& job) {
  const auto holdsSecret = [](const Type& nested) {
    return std::ranges::any_of(
        nested.members, [](const Field& member) { return !hideSecrets(member.comment).empty(); });
  };
  if (!type.isNested() || !anyType(type, holdsSecret)) return;
  const std::span<Field> members = job.arena.array<Field>(type.members.size());
  std::ranges::copy(type.members, members.begin());
  for (Field& member : members) {
    member.comment = withoutSecrets(member.comment, member.type.span, "the comment", job);
    hideMemberSecrets(member.type, job);
  }
  type.members = members;
}

}  // namespace

void checkColumns(Table& table, Job& job) {
  if (table.columns.empty() && table.likes.empty()) {
    // The engines themselves can take the columns from the files.
    if (job.options.to || !isLake(job.from)) job.report(Code::NoColumns, table.name.span());
    return;
  }
  ColumnIndex seen(table.columns.size());
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    if (seen.add(column.name.text, i, job.source().names.tellsCaseApart) != i) {
      job.report(Code::DuplicateColumn, column.name.span, column.name.text);
    }
    if (!column.type.is(TypeKind::Unknown) && !column.type.isNested()) continue;
    if (job.settings.overrideFor(column, job.rule) != nullptr) continue;
    anyType(column.type, [&](const Type& type) {
      if (type.is(TypeKind::Unknown)) reportUnknown(type, job);
      return false;
    });
  }
  if (job.rule.columnTypes.empty()) return;
  // A pattern with a wildcard may well name a column that only some of its tables have.
  for (const size_t number : job.settings.rulesNamed(table.name.display())) {
    const TableRule& rule = job.options.tables[number];
    for (const auto& entry : rule.columnTypes) {
      if (seen.find(entry.first) != Text::npos) continue;
      job.report(Code::RuleUnused, table.name.span(), cat(rule.pattern, ".columns.", entry.first),
                 "column");
    }
  }
}

void checkReferences(Table& table, Job& job) {
  std::optional<ColumnIndex> index;
  bool missing = false;
  if (!table.likes.empty() || table.columns.empty()) return;
  table.forEachColumnReference([&](Name& name) {
    // A few are found sooner without an index.
    if (!index && table.constraints.size() + table.partitionKeys.size() > 4)
      index.emplace(table.columns);
    const size_t place = index ? index->find(name.text) : 0;
    const Column* column = !index                ? table.column(name.text)
                           : place == Text::npos ? nullptr
                                                 : &table.columns[place];
    if (column == nullptr) job.invalid(name.span, cat("the table has no column `", name.text, '`'));
    missing = missing || column == nullptr;
    name = column != nullptr
               ? Name{column->name.text, name.span, column->name.quoted, column->name.templated}
               : Name{};
  });
  if (!missing) return;
  const auto broken = [](const std::vector<Name>& names) {
    return std::ranges::any_of(names, &Name::empty);
  };
  std::erase_if(table.constraints,
                [&](const Constraint& constraint) { return broken(constraint.columns); });
  std::erase_if(table.partitionKeys, [](const PartitionKey& key) { return key.column.empty(); });
  if (table.spread && broken(table.spread->columns)) table.spread.reset();
  if (table.ranges && broken(table.ranges->columns)) table.ranges.reset();
  if (table.buckets && broken(table.buckets->columns)) table.buckets.reset();
  if (table.buckets)
    std::erase_if(table.buckets->sort, [](const auto& key) { return key.first.empty(); });
}

Text withoutSecrets(Text value, Span span, Text what, Job& job) {
  return replaced(value, hideSecrets(value), span, what, job);
}

void hidePropertySecrets(Properties& properties, Job& job) {
  for (Property& property : properties) {
    const Secrets secrets = findPropertySecrets(property.key, property.value);
    if (secrets.empty()) continue;
    property.value = replaced(property.value, withPlaceholders(property.value, secrets),
                              property.span, cat('`', property.key, '`'), job);
  }
}

void hideTableSecrets(Table& table, Job& job) {
  Storage& storage = table.storage;
  for (Properties* properties : {&table.properties, &storage.serdeProperties, &storage.options})
    hidePropertySecrets(*properties, job);
  storage.location = replaced(storage.location, hideSecrets(storage.location, Wording::Location),
                              storage.locationSpan, "the location", job);
  table.comment = withoutSecrets(table.comment, table.commentSpan, "the comment", job);
  for (Column& column : table.columns) {
    column.comment = withoutSecrets(column.comment, column.commentSpan, "the comment", job);
    hideMemberSecrets(column.type, job);
    if (column.defaultValue == nullptr) continue;
    Value value = *column.defaultValue;
    value.text = withoutSecrets(value.text, value.span, "the default", job);
    column.defaultValue = job.arena.make(value);
  }
}

}  // namespace ddlport
