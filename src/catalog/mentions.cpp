#include "catalog/mentions.h"

#include <algorithm>

#include "base/parallel.h"
#include "catalog/script.h"

namespace ddlport {
namespace {

using Act = Mention::Act;
using Kind = StatementKind;

class MentionFinder {
 public:
  MentionFinder(const Script& script, std::vector<Mention>& found)
      : script_(script), found_(found) {}

  void read(Script::Index index) {
    const Statement& statement = script_.statements[index];
    const Place place{script_.number, index};
    if (statement.kind == Kind::Drop) {
      readDrop(statement, place);
    } else if (statement.kind == Kind::Table || statement.kind == Kind::DataStep) {
      readCreate(statement, place);
    } else if (statement.kind == Kind::Alter || statement.kind == Kind::Comment) {
      readChange(statement, place);
    }
    ignored_.findings.clear();
    arena_.clear();
  }

 private:
  [[nodiscard]] NameKey keyOf(TableName name, const Statement& statement) const {
    script_.qualify(name, statement);
    return tableKey(name, statement.dialect);
  }

  void readDrop(const Statement& statement, Place place) {
    const Parsed parsed = parser_.parse(statement, script_.context(arena_, ignored_));
    const auto* drop = std::get_if<Drop>(&parsed);
    if (drop == nullptr) return;
    for (const TableName& name : drop->tables)
      found_.push_back({.place = place, .name = keyOf(name, statement), .act = Act::Drop});
  }

  void readCreate(const Statement& statement, Place place) {
    const std::optional<Head> head = parser_.head(statement, script_.context(arena_, ignored_));
    if (!head) return;
    Mention mention{.place = place, .name = keyOf(head->table, statement)};
    const Span opening{statement.span.begin,
                       std::max(statement.span.begin, head->table.span().begin)};
    Scanner words = syntaxOf(statement.dialect).scanner(script_.source.text(opening), 0);
    // The definition of a global temporary table outlives its session.
    bool global = false;
    for (Lexeme word = words.nextSolid(); word.type != tok::NONE; word = words.nextSolid()) {
      const Text text = words.textOf(word);
      if (sameWord(text, "exists")) mention.act = Act::CreateIfMissing;
      if (sameWord(text, "replace")) mention.act = Act::Replace;
      global = global || sameWord(text, "global");
      if (isOneOf(text, "temporary temp")) mention.temporary = !global;
    }
    found_.push_back(mention);
  }

  void readChange(const Statement& statement, Place place) {
    std::optional<Head> head = parser_.head(statement, script_.context(arena_, ignored_));
    if (!head) return;
    Mention mention{.place = place, .name = keyOf(head->table, statement), .act = Act::Change};
    if (!head->renamed.table.empty()) {
      // Only Hive moves a renamed table to the current database.
      if (head->renamed.schema.empty() && statement.dialect != Dialect::Hive)
        head->renamed = {head->table.catalog, head->table.schema, head->renamed.table};
      mention.act = Act::Rename;
      mention.newName = keyOf(head->renamed, statement);
    }
    const Text sql = script_.source.text(statement.span);
    const auto says = [&](Text word) { return containsIgnoringCase(sql, word); };
    mention.mayRenameColumns =
        statement.kind == Kind::Alter && (says("rename") || says("change") || says("cascade"));
    found_.push_back(mention);
  }

  const Script& script_;
  std::vector<Mention>& found_;
  Parser parser_;
  Arena arena_;
  Reporter ignored_{arena_};
};

}  // namespace

NameKey tableKey(const TableName& name, Dialect dialect) {
  const DialectInfo& info = dialectInfo(dialect);
  const Text schema = name.schema.empty() ? info.syntax->defaultSchema : name.schema.text;
  const bool catalogued = info.names.hasCatalogs && !sameWord(name.catalog.text, "spark_catalog");
  const NameKey key =
      hashWord(name.table.text, hashWord(schema, hashWord(catalogued ? name.catalog.text : "")));
  return info.names.tellsCaseApart
             ? key + std::hash<Text>()(name.table.text) + (3 * std::hash<Text>()(schema))
             : key;
}

std::vector<Mention> findMentions(const Script& script, unsigned threads) {
  constexpr size_t kStatementsInPart = 2048;
  const size_t count = script.statements.size();
  std::vector<Mention> all;
  forEachInOrder<std::vector<Mention>>((count + kStatementsInPart - 1) / kStatementsInPart, threads,
                                       [&](size_t part, std::vector<Mention>& found) {
                                         found.clear();
                                         MentionFinder finder(script, found);
                                         const size_t first = part * kStatementsInPart;
                                         for (size_t i = first;
                                              i < std::min(count, first + kStatementsInPart); ++i)
                                           finder.read(static_cast<Script::Index>(i));
                                       },
                                       [&](size_t /*part*/, std::vector<Mention>& found) {
                                         all.insert(all.end(), found.begin(), found.end());
                                       });
  return all;
}

}  // namespace ddlport
