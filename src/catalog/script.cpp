#include "catalog/script.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/secrets.h"

namespace ddlport {
namespace {

using Kind = StatementKind;

bool changesTables(const Statement& statement) {
  return statement.kind == Kind::Alter || statement.kind == Kind::Comment ||
         statement.kind == Kind::Drop;
}

/// What a statement does to a table's name.
struct Mention {
  Script::Index statement;
  std::uint64_t key;
  std::uint64_t renamed = 0;
};

void findMentions(const Script& script, Script::Index index, Parser& parser, Arena& arena,
                  std::vector<Mention>& mentions) {
  const Statement& statement = script.statements[index];
  if (statement.kind > Kind::Drop) return;
  Reporter ignored(arena);
  const ReadContext context = script.context(arena, ignored);
  const auto keyOf = [&](TableName name) {
    script.qualify(name, statement);
    return tableKey(name, statement.dialect);
  };
  if (statement.kind == Kind::Drop) {
    const Parsed parsed = parser.parse(statement, context);
    if (const auto* drop = std::get_if<Drop>(&parsed)) {
      for (const TableName& name : drop->tables) mentions.push_back({index, keyOf(name)});
    }
  } else if (auto head = parser.head(statement, context)) {
    const bool renames = !head->renamed.table.empty();
    // Only Hive moves a renamed table to the current database.
    if (head->renamed.schema.empty() && statement.dialect != Dialect::Hive)
      head->renamed = {head->table.catalog, head->table.schema, head->renamed.table};
    mentions.push_back({index, keyOf(head->table), renames ? keyOf(head->renamed) : 0});
  }
}

}  // namespace

std::uint64_t tableKey(const TableName& name, Dialect dialect) {
  const DialectInfo& info = dialectInfo(dialect);
  const Text schema = name.schema.empty() ? info.syntax->defaultSchema : name.schema.text;
  const bool catalogued = info.names.hasCatalogs && !sameWord(name.catalog.text, "spark_catalog");
  const std::uint64_t key =
      hashWord(name.table.text, hashWord(schema, hashWord(catalogued ? name.catalog.text : "")));
  return info.names.tellsCaseApart
             ? key + std::hash<Text>()(name.table.text) + (3 * std::hash<Text>()(schema))
             : key;
}

std::optional<std::pair<Text, Text>> assignmentIn(Text sql) {
  const size_t blank = sql.find_first_of(" \t\n");
  const size_t equals = sql.find('=');
  if (equals == Text::npos || blank > equals) return std::nullopt;
  return std::pair(trim(sql.substr(blank, equals - blank)), trim(sql.substr(equals + 1)));
}

Script::Script(const std::string& name, Bytes bytes, const Options& options, unsigned threads)
    : source(name, std::move(bytes), options.encoding),
      statements(splitScript(syntaxOf(options.from), source.text(), threads)),
      options_(options),
      variables_(options.variables) {
  runSession(threads);
}

void Script::runSession(unsigned threads) {
  std::optional<Parser> parser;
  bool changes = false;
  for (const Statement& statement : statements) {
    changes = changes || changesTables(statement);
    if (statement.kind == Kind::Set) setVariable(statement);
    if (statement.kind == Kind::Other || statement.kind == Kind::Setting) followSession(statement);
    if (statement.kind < Kind::Schema || statement.kind > Kind::Use) continue;
    if (!parser) parser.emplace();
    applySetting(statement, *parser);
  }
  if (!changes) return;
  links_.resize(statements.size());
  std::call_once(linked_, [&] { linkStatements(threads); });
}

/// Notes what a statement that is not parsed means for the later ones.
void Script::followSession(const Statement& statement) {
  const Text sql = source.text(statement.span);
  const Text verb = sql.substr(0, std::ranges::find_if(firstBytes(sql, 16), isSpace) - sql.begin());
  if (isOneOf(verb, "insert from with load import merge msck repair")) {
    loads_.push_back(static_cast<Index>(&statement - statements.data()));
  } else if (isOneOf(verb, "commit end rollback abort") && !containsIgnoringCase(sql, " to ")) {
    databases_.endTransaction(statement);
  } else if (isOneOf(verb, R"(\c \connect)")) {
    databases_.use(statement, {});
  } else if (sameWord(verb, "create") && syntaxOf(statement.dialect).hasUserTypes) {
    declareType(statement);
  }
}

/// Of a domain or a base type, which is skipped, only the name is taken.
void Script::declareType(const Statement& statement) {
  Scanner words = syntaxOf(statement.dialect).scanner(source.text(statement.span), 6);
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
  } else if (const auto* server = std::get_if<Server>(&parsed)) {
    declarations.serverRoots[lower(server->name)] = server->root;
  } else if (auto* type = std::get_if<UserType>(&parsed)) {
    if (type->kind == UserType::Kind::NewLabel) return;
    TableName& name = type->shape.name;
    qualify(name, statement);
    declarations.types[lower(name.table.text)].emplace(name.schema.text);
  } else if (const auto* schema = std::get_if<Schema>(&parsed)) {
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
  inherit(name.schema, {options_.database, {}, false, contains(options_.database, '{')});
  if (!name.schema.empty()) inherit(name.catalog, current.catalog);
}

void Script::checkDatabase(const TableName& name, Reporter& report) const {
  if (options_.to && name.schema.text == CurrentDatabase::kUnknown && !name.schema.quoted)
    report(Code::DatabaseUnknown, name.table.span, name.table.text);
}

void Script::linkStatements(unsigned threads) const {
  constexpr size_t kPart = 2048;
  struct Part {
    Arena arena;
    std::vector<Mention> mentions;
  };
  const auto link = [&](const Mention& mention) {
    const Kind kind = statements[mention.statement].kind;
    if (kind <= Kind::DataStep || kind == Kind::Drop) {
      histories_[mention.key].push_back(
          {mention.statement, kind == Kind::Drop ? kNone : mention.statement});
      return;
    }
    const auto found = histories_.find(mention.key);
    const Index definition = found == histories_.end() ? kNone : found->second.back().definition;
    if (definition == kNone) return;
    if (mention.renamed != 0) {
      found->second.push_back({mention.statement, kNone});
      // The table cannot have its new name from the start if another had it in between.
      std::vector<Event>& renamed = histories_[mention.renamed];
      if (!renamed.empty() && renamed.back().at > definition) return;
      renamed.push_back({mention.statement, definition});
    }
    const Index last = std::exchange(links_[definition].last, mention.statement);
    links_[last == kNone ? definition : last].next = mention.statement;
    links_[mention.statement].folded = true;
  };
  forEachInOrder<Part>(
      (statements.size() + kPart - 1) / kPart, threads,
      [&](size_t number, Part& part) {
        Parser parser;
        part.arena.clear();
        part.mentions.clear();
        for (size_t i = number * kPart; i < std::min(statements.size(), (number + 1) * kPart);
             ++i) {
          findMentions(*this, static_cast<Index>(i), parser, part.arena, part.mentions);
        }
      },
      [&](size_t /*number*/, Part& part) { std::ranges::for_each(part.mentions, link); });
}

const std::unordered_map<std::uint64_t, std::vector<Script::Event>>& Script::histories() const {
  std::call_once(linked_, [&] { linkStatements(1); });
  return histories_;
}

std::span<const Script::Event> Script::history(std::uint64_t key) const {
  const auto found = histories().find(key);
  return found == histories_.end() ? std::span<const Event>() : found->second;
}

const Script::Event* Script::eventBefore(std::uint64_t key, Index statement) const {
  const auto events = history(key);
  const auto later = std::ranges::lower_bound(events, statement, {}, &Event::at);
  return later == events.begin() ? nullptr : &*std::prev(later);
}

const Statement& Script::statementAt(size_t offset) const {
  const auto later = std::ranges::upper_bound(statements, offset, {}, &Statement::lead);
  return later == statements.begin() ? *later : *std::prev(later);
}

}  // namespace ddlport
