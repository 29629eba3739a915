#include "catalog/script.h"

#include <algorithm>

#include "base/secrets.h"
#include "catalog/effects.h"

namespace ddlport {
namespace {

using Kind = StatementKind;

/// The variable that a SET statement gives a value, and that value. Nothing for another setting.
std::optional<std::pair<Text, Text>> assignmentIn(Text sql) {
  const size_t blank = sql.find_first_of(" \t\n");
  const size_t equals = sql.find('=');
  if (equals == Text::npos || blank > equals) return std::nullopt;
  return std::pair(trim(sql.substr(blank, equals - blank)), trim(sql.substr(equals + 1)));
}

}  // namespace

Script::Script(std::uint32_t number, const std::string& name, Bytes bytes, const FileSettings& file,
               const RunSettings& settings, unsigned threads)
    : number(number),
      source(name, std::move(bytes), file.encoding),
      statements(splitScript(settings.engineOf(file.from).syntax, source.text(), number, threads)),
      settings_(settings),
      variables_(settings.options.variables),
      threads_(threads) {
  runSession();
}

void Script::runSession() {
  std::optional<Parser> parser;
  for (const Statement& statement : statements) {
    changesTables_ = changesTables_ || statement.altersTable() || statement.kind == Kind::Drop;
    if (statement.kind == Kind::Set) setVariable(statement);
    if (statement.kind == Kind::Other || statement.kind == Kind::Setting) followSession(statement);
    if (!statement.setsScene()) continue;
    if (!parser) parser.emplace();
    applySetting(statement, *parser);
  }
}

/// Notes what a statement that is not parsed means for the later ones.
void Script::followSession(const Statement& statement) {
  const Text sql = source.text(statement.span);
  const Text verb = sql.substr(0, std::ranges::find_if(firstBytes(sql, 16), isSpace) - sql.begin());
  if (isOneOf(verb, "insert from with load import merge msck repair")) {
    loads_.push_back(placeOf(statement).statement);
  } else if (isOneOf(verb, "commit end rollback abort") && !containsIgnoringCase(sql, " to ")) {
    databases_.endTransaction(statement);
  } else if (isOneOf(verb, R"(\c \connect)")) {
    databases_.use(statement, {});
  } else if (sameWord(verb, "create") && engineOf(statement).syntax.hasUserTypes) {
    declareType(statement);
  }
}

/// Of a domain or a base type, which is skipped, only the name is taken.
void Script::declareType(const Statement& statement) {
  Scanner words = engineOf(statement).syntax.scanner(source.text(statement.span), 6);
  const bool declares = isOneOf(words.textOf(words.nextSolid()), "type domain");
  Text name = words.textOf(words.nextSolid());
  if (words.nextSolid().type == tok::DOT) name = words.textOf(words.nextSolid());
  if (declares) declarations.types.try_emplace(lower(name));
}

bool Script::mayLoadBetween(Index after, Index before, Text table) const {
  constexpr std::ptrdiff_t kMostSearched = 100;
  constexpr size_t kBytesSearched = size_t{16} << 10U;
  const auto first = std::ranges::upper_bound(loads_, after);
  const auto last = std::ranges::lower_bound(loads_, before);
  return last - first > kMostSearched || std::any_of(first, last, [&](Index load) {
           const Text sql = source.text(statements[load].span).substr(0, kBytesSearched);
           return containsIgnoringCase(sql, table);
         });
}

bool Script::onlySetsVariable(const Statement& statement) const {
  if (statement.kind != Kind::Set) return false;
  const auto assignment = assignmentIn(source.text(statement.span));
  return assignment &&
         (assignment->first.starts_with("hivevar:") || statement.dialect == Dialect::Sas);
}

void Script::setVariable(const Statement& statement) {
  if (findInvalidUtf8(source.text(statement.span)) != Text::npos) return;
  const auto assignment = assignmentIn(source.text(statement.span));
  if (!assignment || statement.dialect == Dialect::Dws || isSecretName(assignment->first)) return;
  Text name = assignment->first;
  const size_t at = statement.span.end;
  if (name.starts_with("hiveconf:")) name.remove_prefix(9);
  if (statement.dialect == Dialect::Sas) {
    variables_.set(lower(name), assignment->second, at);
  } else if (name.starts_with("hivevar:")) {
    variables_.set(name.substr(8), assignment->second, at);
  } else {
    variables_.set(cat("hiveconf:", name), assignment->second, at);
    if (statement.dialect == Dialect::Spark) variables_.set(name, assignment->second, at);
  }
}

void Script::applySetting(const Statement& statement, Parser& parser) {
  // The statement gets its error when its turn comes.
  Reporter own(arena_);
  const bool isText = findInvalidUtf8(source.text(statement.span)) == Text::npos;
  Parsed parsed = isText ? parser.parse(statement, context(arena_, own)) : Parsed();
  const auto* use = std::get_if<Use>(&parsed);
  if (statement.kind == Kind::Use && (use == nullptr || own.failed())) {
    databases_.forget(statement);
  } else if (use != nullptr) {
    databases_.use(statement, *use);
  } else if (const auto* server = std::get_if<CreateServer>(&parsed)) {
    declarations.serverRoots[lower(server->name)] = server->root;
  } else if (auto* type = std::get_if<UserType>(&parsed)) {
    if (type->kind == UserType::Kind::NewLabel) return;
    TableName& name = type->shape.name;
    qualify(name, statement);
    declarations.types[lower(name.table.text)].emplace(name.schema.text);
    typesMade.try_emplace(lower(name.table.text), placeOf(statement).statement);
  } else if (const auto* schema = std::get_if<CreateSchema>(&parsed)) {
    schemasMade.try_emplace(lower(schema->name.schema.text), placeOf(statement).statement);
    if (!schema->location.empty()) {
      const std::string hidden = hideSecrets(schema->location, Wording::Location);
      declarations.schemaLocations[lower(schema->name.schema.text)] =
          hidden.empty() ? schema->location : hidden;
    }
    const Statement* last = &statement;
    while (last != &statements.back() && (last + 1)->embedded) ++last;
    if (last == &statement) return;
    const TableName current = databases_.at(statement);
    databases_.use(statement, {schema->name});
    databases_.use(*last, {current});
  }
}

void Script::qualify(TableName& name, const Statement& statement) const {
  const TableName current = databases_.at(statement);
  const auto inherit = [](Name& part, Name given) {
    given.span = {};
    if (part.empty()) part = given;
  };
  inherit(name.schema, current.schema);
  inherit(name.schema,
          {settings_.options.database, {}, false, contains(settings_.options.database, '{')});
  if (!name.schema.empty()) inherit(name.catalog, current.catalog);
}

void Script::checkDatabase(const TableName& name, Reporter& report) const {
  if (settings_.mode != Mode::Check && name.schema.text == CurrentDatabase::kUnknown &&
      !name.schema.quoted)
    report(diag::DatabaseUnknown, name.table.span, name.table);
}

const std::vector<Effect>& Script::effects() const {
  std::call_once(effectsFound_, [&] { effects_ = findEffects(*this, threads_); });
  return effects_;
}

const Timeline& Script::timeline() const {
  std::call_once(replayed_, [&] {
    for (const Effect& effect : effects()) timeline_.replay(effect);
  });
  return timeline_;
}

const Statement& Script::statementAt(size_t offset) const {
  const auto later = std::ranges::upper_bound(statements, offset, {}, &Statement::lead);
  return later == statements.begin() ? *later : *std::prev(later);
}

}  // namespace ddlport
