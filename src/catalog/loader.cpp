#include "catalog/loader.h"

#include <algorithm>

#include "catalog/fold.h"
#include "catalog/like.h"
#include "catalog/mentions.h"
#include "catalog/respan.h"
#include "catalog/user_types.h"

namespace ddlport {
namespace {

constexpr size_t kMostLikes = 400;

/// Whether the table's columns are in doubt if this change is skipped.
bool changesColumns(const Change& change) {
  const auto* other = std::get_if<change::Unmodelled>(&change.what);
  return (other != nullptr && other->changesColumns) ||
         std::holds_alternative<change::AddColumn>(change.what) ||
         std::holds_alternative<change::DropColumn>(change.what) ||
         std::holds_alternative<change::EditColumn>(change.what);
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

void qualifyNames(Alter& alter, const Script& script, const Statement& statement) {
  script.qualify(alter.table, statement);
  for (Change& change : alter.changes) {
    auto* rename = std::get_if<change::Rename>(&change.what);
    if (rename != nullptr && statement.dialect == Dialect::Hive)
      script.qualify(rename->name, statement);
    auto* add = std::get_if<change::AddConstraint>(&change.what);
    if (add != nullptr && !add->constraint.parent.table.empty())
      script.qualify(add->constraint.parent, statement);
  }
}

Parsed Loader::parse(const Script& script, Script::Index statement, Reporter& report,
                     Text* remarks) {
  if (!checkEncoding(script, script.statements[statement], report)) return {};
  return parser_.parse(script.statements[statement], script.context(arena_, report), remarks);
}

const Script& Loader::scriptOf(Place place) {
  return place.input == home_.number ? home_ : catalog_.script(place.input);
}

Loader::Loaded Loader::load(Script::Index definition, std::span<const Place> changes,
                            Reporter& report) {
  const Place place{home_.number, definition};
  likeCount_ = 0;
  Loaded loaded{readDefinition(place, report)};
  if (!loaded.table) return loaded;
  if (!changes.empty()) applyChanges(place, changes, loaded, report);
  qualifyTypes(*loaded.table, place);
  return loaded;
}

std::optional<Table> Loader::lookUp(Place definition, std::span<const Place> changes) {
  likeCount_ = 0;
  return recall(definition, changes);
}

void Loader::inheritHistory(Table& table, const Life& life) {
  Storage& own = table.storage;
  for (const Life* rival = life.rival; rival != nullptr; rival = rival->rival) {
    likeCount_ = 0;
    const std::optional<Table> earlier = replay(rival->definition, rival->changes, nullptr);
    if (!earlier) continue;
    const Storage& theirs = earlier->storage;
    if (own.history.empty()) own.history = theirs.history;
    if (own.reshaped.empty()) own.reshaped = theirs.reshaped;
    if (own.renamedColumn.empty()) own.renamedColumn = theirs.renamedColumn;
    own.columnsAdded = std::max(own.columnsAdded, theirs.columnsAdded);
  }
}

std::optional<Table> Loader::recall(Place definition, std::span<const Place> changes) {
  constexpr size_t kChangesReplayed = 16;
  const Snapshot* start = catalog_.snapshots.nearest(definition, changes.size());
  const size_t toReplay = changes.size() - (start != nullptr ? start->changeCount : 0);
  // A wide table costs more to keep, and no less to copy than to bring up to date.
  const size_t width = start != nullptr ? start->table.columns.size() : 0;
  if (toReplay <= kChangesReplayed + (width / 4)) return replay(definition, changes, start);

  auto snapshot = std::make_unique<Snapshot>();
  Loader lasting(catalog_, catalog_.script(definition.input), parser_, snapshot->arena);
  lasting.likeCount_ = likeCount_;
  std::optional<Table> table = lasting.replay(definition, changes, start);
  snapshot->likeCount = lasting.likeCount_ - std::exchange(likeCount_, lasting.likeCount_);
  if (!table) return std::nullopt;
  snapshot->changeCount = changes.size();
  snapshot->table = std::move(*table);
  return catalog_.snapshots.keep(definition, std::move(snapshot)).table;
}

std::optional<Table> Loader::replay(Place definition, std::span<const Place> changes,
                                    const Snapshot* start) {
  Reporter quiet(arena_);
  Loaded loaded{start != nullptr ? start->table : readDefinition(definition, quiet)};
  if (!loaded.table || quiet.failed()) return std::nullopt;
  if (start != nullptr) {
    likeCount_ += start->likeCount;
    changes = changes.subspan(start->changeCount);
  }
  applyChanges(definition, changes, loaded, quiet);
  qualifyTypes(*loaded.table, definition);
  return std::move(loaded.table);
}

void Loader::qualifyTypes(Table& table, Place place) {
  const Script& script = scriptOf(place);
  qualifyUserTypes(table, script, script.statements[place.statement], catalog_, arena_);
}

std::optional<Table> Loader::readDefinition(Place place, Reporter& report) {
  const Script& script = scriptOf(place);
  const Statement& statement = script.statements[place.statement];
  Parsed parsed = parse(script, place.statement, report);
  auto* table = std::get_if<Table>(&parsed);
  if (table == nullptr) return std::nullopt;
  script.qualify(table->name, statement);
  script.checkDatabase(table->name, report);
  for (Constraint& constraint : table->constraints) {
    if (!constraint.parent.table.empty()) script.qualify(constraint.parent, statement);
  }
  if (!table->likes.empty()) expandLikes(place, *table, report);
  return std::move(*table);
}

void Loader::expandLikes(Place definition, Table& table, Reporter& report) {
  const Script& script = scriptOf(definition);
  const Timeline& timeline = catalog_.timeline(home_);
  // From the last to the first, so that the numbers of the others stay right.
  for (size_t i = table.likes.size(); i-- > 0;) {
    TableName& name = table.likes[i].source;
    const Span span = name.span();
    script.qualify(name, script.statements[definition.statement]);
    const Life* original = timeline.meant(tableKey(name, table.dialect), definition);
    if (original == nullptr || original->definition == definition) continue;

    const Place until = original->definition < definition ? definition : kEndOfRun;
    std::optional<Table> source;
    if (++likeCount_ <= kMostLikes)
      source = recall(original->definition, original->changesBefore(until));
    if (likeCount_ > kMostLikes) {
      report(Code::LikeUnresolved, span, name.display(),
             "the chain of LIKEs is circular, or longer than 400");
    } else if (!source) {
      report(Code::LikeUnresolved, span, name.display(), "its definition has an error");
    } else if (source->likes.empty()) {
      respan(*source, span, arena_);
      expandLike(table, i, std::move(*source));
    }
  }
}

std::optional<Alter> Loader::readChange(Place place, Reporter& report) {
  const Script& script = scriptOf(place);
  const Statement& statement = script.statements[place.statement];
  Parsed parsed = parse(script, place.statement, report);
  auto* alter = std::get_if<Alter>(&parsed);
  if (alter == nullptr || report.failed()) return std::nullopt;
  qualifyNames(*alter, script, statement);
  return std::move(*alter);
}

bool Loader::mayLoadBetween(Place after, Place before, const Table& table) {
  if (after.input != before.input) return true;
  return scriptOf(after).mayLoadBetween(after.statement, before.statement, table.name.table.text);
}

void Loader::applyChanges(Place definition, std::span<const Place> changes, Loaded& loaded,
                          Reporter& report) {
  if (!loaded.table) return;
  Table& table = *loaded.table;
  Reporter own(arena_);
  Folder folder(table, arena_, own);
  Place searchedTo = definition;
  for (const Place place : changes) {
    own.findings.clear();
    const bool isAtHome = place.input == definition.input;
    std::optional<Alter> alter = readChange(place, own);
    if (!alter) {
      if (scriptOf(place).statements[place.statement].kind == StatementKind::Alter) {
        table.storage.history = "an ALTER of it could not be read";
        loaded.lost.push_back({place, "cannot be read"});
      }
      if (isAtHome) loaded.unread.push_back({place.statement, own.findings});
      continue;
    }
    const bool partitioned = isLake(table.dialect) && !table.partitionKeys.empty();
    if (partitioned && std::ranges::any_of(alter->changes, mayOutdatePartitions) &&
        mayLoadBetween(std::exchange(searchedTo, place), place, table)) {
      folder.notePartitions();
    }
    for (Change& change : alter->changes) {
      if (!isAtHome) respan(change, table.name.table.span, arena_);
      const size_t known = own.findings.size();
      folder.apply(change);
      const bool skipped =
          own.findings.size() > known && own.findings.back().code == Code::AlterSkipped;
      if (skipped && changesColumns(change)) loaded.lost.push_back({place, "cannot be applied"});
    }
    for (Finding& finding : own.findings) {
      if (!isAtHome) {
        const std::string where = catalog_.describe(place, scriptOf(definition));
        std::string message = cat(finding.message, " (");
        appendPrintable(message, where);
        finding = {finding.code, finding.severity, table.name.span(), arena_.cat(message, ')')};
      }
      report.findings.push_back(finding);
    }
  }
}

}  // namespace ddlport
