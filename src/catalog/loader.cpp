#include "catalog/loader.h"

#include <algorithm>

#include "catalog/fold.h"
#include "catalog/user_types.h"

namespace ddlport {
namespace {

constexpr size_t kMostCopies = 400;

/// Places all of a table at the LIKE that copies it, as its own text may be in another input.
void respan(Table& table, Span span, Arena& arena) {
  for (Column& column : table.columns) {
    column.name.span = column.commentSpan = column.notNullSpan = span;
    column.type = respanned(column.type, span, arena);
    column.remarks = {};
    if (column.defaultValue != nullptr)
      column.defaultValue =
          arena.make(Value{column.defaultValue->kind, column.defaultValue->text, span});
    for (const Clause* clause = std::exchange(column.clauses, nullptr); clause != nullptr;
         clause = clause->next) {
      column.clauses = arena.make(Clause{clause->kind, clause->sql, span, column.clauses});
    }
  }
  table.forEachColumnReference([&](Name& name) { name.span = span; });
  for (Constraint& constraint : table.constraints)
    constraint = {.kind = constraint.kind,
                  .columns = constraint.columns,
                  .check = constraint.check,
                  .before = constraint.before,
                  .span = span,
                  .enforced = constraint.enforced};
  for (Properties* properties :
       {&table.properties, &table.storage.serdeProperties, &table.storage.options}) {
    for (Property& property : *properties) property.span = span;
  }
  table.partitionSpan = table.storage.span = span;
  if (table.buckets) table.buckets->span = span;
  if (table.spread) table.spread->span = span;
  if (table.ranges) table.ranges->span = span;
}

/// Hive and Spark copy the layout and format, but not the location, properties or constraints.
void copyLakeParts(Table& source, Table& table) {
  Storage& own = table.storage;
  Storage& theirs = source.storage;
  for (Column& column : source.columns) {
    if (table.dialect != Dialect::Hive) continue;
    column.notNull = NotNull::No;
    column.defaultValue = nullptr;
  }
  if (table.partitionKeys.empty()) {
    table.partitionKeys = source.partitionKeys;
    table.partitionSpan = source.partitionSpan;
  }
  table.buckets = source.buckets;
  if (!own.provider.empty() || !own.storedAs.empty() || !own.inputFormat.empty() ||
      !own.handler.empty())
    return;
  if (!own.delimited && own.serde.empty()) {
    own.delimited = theirs.delimited;
    own.serde = theirs.serde;
    own.serdeProperties = theirs.serdeProperties;
    own.provider = theirs.provider;
    own.options = theirs.options;
    own.options.take("path");
    own.handler = theirs.handler;
  }
  own.storedAs = theirs.storedAs;
  own.inputFormat = theirs.inputFormat;
  own.outputFormat = theirs.outputFormat;
  own.span = theirs.span;
}

/// DWS copies names, types and NOT NULL, and whatever else the LIKE includes.
void copyWarehouseParts(Table& source, const Like& like, Table& table) {
  for (Column& column : source.columns) {
    if (!like.includes("DEFAULTS")) column.defaultValue = nullptr;
    if (!like.includes("DEFAULTS") && contains(column.type.spelling, "serial")) {
      column.type.spelling = {};
      column.notNull = NotNull::Enforced;
    }
    if (!like.includes("COMMENTS")) column.comment = {};
    const Constraint* key = source.primaryKey();
    if (key != nullptr &&
        std::ranges::find(key->columns, column.name.text, &Name::text) != key->columns.end())
      column.notNull = NotNull::Enforced;
  }
  if (table.external) return;
  for (const Constraint& constraint : source.constraints) {
    const bool check = constraint.kind == Constraint::Kind::Check;
    if (constraint.kind != Constraint::Kind::ForeignKey &&
        like.includes(check ? "CONSTRAINTS" : "INDEXES"))
      table.constraints.push_back(constraint);
  }
  if (like.includes("RELOPTIONS") && table.properties.empty()) table.properties = source.properties;
  if (like.includes("DISTRIBUTION") && !table.spread) table.spread = source.spread;
  if (like.includes("PARTITION") && !table.ranges) table.ranges = source.ranges;
}

/// Whether it matters to the change which partitions there are. Before a rename it does, as
/// the statements that loaded them use the old name.
bool mayOutdatePartitions(const Change& change) {
  const auto* set = std::get_if<change::SetProperties>(&change.what);
  return (set != nullptr && set->of == change::SetProperties::Of::Serde) ||
         std::holds_alternative<change::SetStorage>(change.what) ||
         std::holds_alternative<change::Rename>(change.what);
}

}  // namespace

bool checkEncoding(const Script& script, const Statement& statement, Reporter& report) {
  const Text text = script.source.text({statement.lead, statement.tail});
  size_t bad = findInvalidUtf8(text);
  // UTF-16 without its mark is full of NULs.
  if (statement.kind == StatementKind::Garbage) bad = std::min(bad, text.find('\0'));
  if (bad == Text::npos) return true;
  const auto at = static_cast<std::uint32_t>(statement.lead + bad);
  report(Code::BadEncoding, {at, at + 1}, script.source.encoding());
  return false;
}

Parsed Loader::parse(const Script& script, Script::Index statement, Reporter& report,
                     Text* remarks) {
  if (!checkEncoding(script, script.statements[statement], report)) return {};
  return parser_.parse(script.statements[statement], script.context(arena_, report), remarks);
}

std::optional<Table> Loader::load(const std::shared_ptr<const Script>& script,
                                  Script::Index definition, Reporter& report, Script::Index until) {
  if (depth_ == 0) copies_ = 0;
  Parsed parsed = parse(*script, definition, report);
  auto* table = std::get_if<Table>(&parsed);
  if (table == nullptr) return std::nullopt;
  const Statement& statement = script->statements[definition];
  script->qualify(table->name, statement);
  script->checkDatabase(table->name, report);
  if (!table->likes.empty()) expandLikes(script, definition, *table, report);
  if (script->nextFolded(definition) != Script::kNone)
    foldChanges(*script, definition, until, *table, report);
  qualifyUserTypes(*table, *script, statement, catalog_, arena_);
  for (Constraint& constraint : table->constraints) {
    if (constraint.parent.table.empty()) continue;
    script->qualify(constraint.parent, statement);
    const Script::Event* parent =
        script->eventBefore(tableKey(constraint.parent, table->dialect), definition);
    constraint.parentDefined = parent != nullptr && parent->definition != Script::kNone;
  }
  return std::move(*table);
}

void Loader::expandLikes(const std::shared_ptr<const Script>& script, Script::Index definition,
                         Table& table, Reporter& report) {
  // From the last to the first, so that the positions of the others stay right.
  for (size_t i = table.likes.size(); i-- > 0;) {
    Like& like = table.likes[i];
    const Span span = like.source.span();
    const auto refuse = [&](Text why) {
      report(Code::LikeUnresolved, span, like.source.display(), why);
    };
    script->qualify(like.source, script->statements[definition]);
    const std::uint64_t key = tableKey(like.source, table.dialect);
    const auto events = script->history(key);
    auto earlier = std::make_reverse_iterator(
        std::ranges::lower_bound(events, definition, {}, &Script::Event::at));
    earlier = std::find_if(earlier, events.rend(),
                           [](const Script::Event& e) { return e.definition != Script::kNone; });
    std::shared_ptr<const Script> owner = script;
    Script::Index found = earlier != events.rend() ? earlier->definition : Script::kNone;
    const Script::Index until = found != Script::kNone ? definition : Script::kNone;
    if (const Catalog::Place place = found == Script::kNone ? catalog_.find(key) : Catalog::Place{};
        place.count > 1) {
      refuse("several inputs define it");
      continue;
    } else if (place.count == 1) {
      owner = borrowed.emplace_back(catalog_.script(place.input));
      found = place.statement;
    } else if (found == Script::kNone && events.size() == 1) {
      found = events[0].definition;
    }
    if (found == Script::kNone ||
        (found == definition && owner->source.name() == script->source.name()))
      continue;
    if (++copies_ > kMostCopies) {
      refuse("the chain of LIKEs is circular, or longer than 400");
      continue;
    }
    Reporter quiet(arena_);
    ++depth_;
    std::optional<Table> source = load(owner, found, quiet, until);
    --depth_;
    if (!source || quiet.failed()) {
      refuse(copies_ > kMostCopies ? "the chain of LIKEs is circular, or longer than 400"
                                   : "its definition has an error");
      continue;
    }
    if (!source->likes.empty()) continue;
    respan(*source, span, arena_);
    if (isLake(table.dialect)) copyLakeParts(*source, table);
    if (table.dialect == Dialect::Dws) copyWarehouseParts(*source, like, table);
    table.columns.insert(table.columns.begin() + static_cast<std::ptrdiff_t>(like.position),
                         source->columns.begin(), source->columns.end());
    for (size_t later = i + 1; later < table.likes.size(); ++later)
      table.likes[later].position += source->columns.size();
    table.likes.erase(table.likes.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void Loader::foldChanges(const Script& script, Script::Index definition, Script::Index until,
                         Table& table, Reporter& report) {
  Folder folder(table, arena_, report);
  Reporter own(arena_);
  Script::Index searchedTo = definition;
  for (Script::Index i = script.nextFolded(definition); i < until; i = script.nextFolded(i)) {
    own.findings.clear();
    Parsed parsed = parse(script, i, own);
    auto* alter = std::get_if<Alter>(&parsed);
    if (alter == nullptr || own.failed()) {
      if (script.statements[i].kind == StatementKind::Alter)
        table.storage.history = "an ALTER of it could not be read";
      if (depth_ == 0) casualties.push_back({i, own.findings});
      continue;
    }
    report.findings.insert(report.findings.end(), own.findings.begin(), own.findings.end());
    const bool partitioned = isLake(table.dialect) && !table.partitionKeys.empty();
    if (partitioned && std::ranges::any_of(alter->changes, mayOutdatePartitions) &&
        script.mayLoadBetween(std::exchange(searchedTo, i), i, table.name.table.text)) {
      folder.notePartitions();
    }
    for (Change& change : alter->changes) {
      auto* rename = std::get_if<change::Rename>(&change.what);
      if (rename != nullptr && table.dialect == Dialect::Hive)
        script.qualify(rename->name, script.statements[i]);
      folder.apply(change);
    }
  }
}

}  // namespace ddlport
