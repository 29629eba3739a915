#include "catalog/fold.h"

#include <algorithm>

#include "dialects/dialect.h"
#include "model/fragments.h"

namespace ddlport {
namespace {

constexpr Text kReshaped =
    "an ALTER reordered, removed or retyped columns, and DWS matches them by position";

bool sameShape(const Type& a, const Type& b) {
  // Text of any length is stored alike.
  return a.kind == b.kind && (a.isText() || (a.size == b.size && a.scale == b.scale)) &&
         std::ranges::equal(a.members, b.members, [](const Field& x, const Field& y) {
           return sameShape(x.type, y.type);
         });
}

}  // namespace

void Folder::apply(const Change& change) {
  span_ = change.span;
  std::visit([this](const auto& what) { on(what); }, change.what);
}

void Folder::skip(Text why) { report_(Code::AlterSkipped, span_, table_.name.display(), why); }

size_t Folder::find(const Name& name) {
  if (lookups_++ == 4) index_.emplace(table_.columns);
  const Column* found = lookups_ <= 4 ? table_.column(name.text) : nullptr;
  const size_t position = lookups_ > 4 && index_ ? index_->find(name.text)
                          : found != nullptr     ? found - table_.columns.data()
                                                 : Text::npos;
  if (position == Text::npos) skip(cat("it has no column `", name.text, '`'));
  return position;
}

void Folder::move(size_t position, const Placement& place) {
  if (!place.first && place.after.empty()) return;
  const size_t after = place.first ? 0 : find(place.after);
  if (after == Text::npos) return;
  const size_t target = place.first ? 0 : after < position ? after + 1 : after;
  const auto at = [&](size_t i) { return table_.columns.begin() + static_cast<std::ptrdiff_t>(i); };
  if (target == position) return;
  const bool passesData =
      !std::all_of(at(std::min(target, position + 1)), at(std::max(target + 1, position)),
                   [](const Column& c) { return c.partition; });
  if (passesData) table_.storage.reshaped = kReshaped;
  target < position ? std::rotate(at(target), at(position), at(position + 1))
                    : std::rotate(at(position), at(position + 1), at(target + 1));
  lookups_ = 0;
}

bool Folder::isSameColumn(Text a, Text b) const {
  return dialectInfo(table_.dialect).names.tellsCaseApart ? a == b : sameWord(a, b);
}

bool Folder::refersTo(const ast::Fragment& sql, Text column) const {
  return std::ranges::any_of(sql.mentions, [&](const ast::Mention& mention) {
    return isSameColumn(mention.column, column);
  });
}

void Folder::dropMentions(Text column) {
  const auto goes = [&](const ast::Fragment& sql, Text what) {
    if (!refersTo(sql, column)) return false;
    report_(Code::ClauseDropped, span_, what,
            cat("it mentions `", column, "`, which this statement changes"));
    return true;
  };
  std::erase_if(table_.constraints,
                [&](const Constraint& c) { return goes(c.check, "a `CHECK`"); });
  std::erase_if(table_.clauses, [&](const Clause& c) { return goes(c.sql, "a clause"); });
  const auto isSkew = [](const Clause& clause) { return clause.kind == Clause::Kind::Skew; };
  if (std::ranges::none_of(table_.clauses, isSkew)) table_.skewColumns.clear();
  for (Column& each : table_.columns) {
    editClauses(each, arena_, [&](std::vector<Clause>& clauses) {
      std::erase_if(clauses, [&](const Clause& c) {
        return goes(c.sql, c.kind == Clause::Kind::Generated ? "a `GENERATED`" : "a clause");
      });
    });
  }
}

void Folder::renameMentions(Text old, const Name& name) {
  const Printer& printer = *dialectInfo(table_.dialect).printer;
  const auto write = [&](std::string& out, ast::Mention& mention, Text spelling) {
    if (!isSameColumn(mention.column, old)) {
      out.append(spelling);
      return;
    }
    printer.name(out, name);
    mention.column = name.text;
    mention.quoted = false;
  };
  bool guessed = false;
  forEachFragment(table_, arena_, [&](ast::Fragment& sql) {
    if (!refersTo(sql, old)) return;
    guessed = guessed || sql.guessed;
    if (!sql.guessed) sql = ast::rewriteMentions(sql, arena_, write);
  });
  for (Name& skewed : table_.skewColumns) {
    if (isSameColumn(skewed.text, old)) skewed = name;
  }
  // Where a word only may be the column, neither keeping nor replacing it is safe.
  if (guessed && !isSameColumn(old, name.text)) dropMentions(old);
}

void Folder::noteRename(const Column& old) {
  if (old.partition) {
    table_.storage.history = "a partition column was renamed, and its folders were not";
  } else if (table_.storage.renamedColumn.empty()) {
    table_.storage.renamedColumn = old.name.text;
  }
}

void Folder::leavePartitionsBehind() {
  if (partitionsAdded_)
    table_.storage.history = "its partitions keep the location or format that the table had before";
}

void Folder::on(const change::Rename& rename) {
  // Renaming moves only a managed table's folder.
  if (table_.external && table_.storage.folderName.empty())
    table_.storage.folderName = table_.name.table;
  const bool moves = !rename.name.schema.empty() || table_.dialect == Dialect::Hive;
  table_.name.table = {rename.name.table.text, table_.name.table.span, rename.name.table.quoted,
                       rename.name.table.templated};
  if (moves)
    table_.name.schema = {rename.name.schema.text, table_.name.schema.span,
                          rename.name.schema.quoted, rename.name.schema.templated};
}

void Folder::on(const change::AddColumn& add) {
  if (add.ifNotExists && table_.column(add.column.name.text) != nullptr) return;
  if (!table_.likes.empty() && isLake(table_.dialect)) {
    skip("its other columns are not known");
    return;
  }
  table_.columns.push_back(add.column);
  ++table_.storage.columnsAdded;
  lookups_ = 0;
  move(table_.columns.size() - 1, add.place);
}

void Folder::on(const change::ReplaceColumns& replace) {
  std::vector<Column> columns = replace.columns;
  size_t kept = 0;
  size_t position = 0;
  for (const Column& old : table_.columns) {
    if (old.partition) {
      columns.push_back(old);
    } else if (kept < replace.columns.size() && sameShape(old.type, replace.columns[kept].type) &&
               sameWord(old.name.text, replace.columns[kept].name.text)) {
      ++kept;
    } else {
      table_.storage.reshaped = kReshaped;
    }
    if (old.partition) continue;
    // The files' columns go to the new ones by position, so another name there is a rename.
    if (position < replace.columns.size() &&
        !sameWord(old.name.text, replace.columns[position].name.text))
      noteRename(old);
    ++position;
  }
  if (replace.columns.size() > position)
    table_.storage.columnsAdded += static_cast<int>(replace.columns.size() - position);
  const std::vector<Column> before = std::exchange(table_.columns, std::move(columns));
  if (hasMentions(table_)) {
    const ColumnIndex remaining(table_.columns);
    for (const Column& old : before) {
      if (remaining.find(old.name.text) == Text::npos) dropMentions(old.name.text);
    }
  }
  lookups_ = 0;
}

void Folder::on(const change::DropColumn& drop) {
  if (drop.ifExists && table_.column(drop.name.text) == nullptr) return;
  const size_t position = find(drop.name);
  if (position == Text::npos) return;
  const Text name = table_.columns[position].name.text;
  table_.columns.erase(table_.columns.begin() + static_cast<std::ptrdiff_t>(position));
  std::erase_if(table_.constraints, [&](const Constraint& c) {
    return std::ranges::any_of(c.columns, [&](const Name& n) { return sameWord(n.text, name); });
  });
  dropMentions(name);
  table_.storage.reshaped = kReshaped;
  lookups_ = 0;
}

void Folder::on(const change::EditColumn& edit) {
  const size_t position = find(edit.name);
  if (position == Text::npos) return;
  Column& column = table_.columns[position];
  if (edit.type && !sameShape(*edit.type, column.type)) table_.storage.reshaped = kReshaped;
  column.type = edit.type.value_or(column.type);
  column.defaultValue = edit.defaultValue.value_or(column.defaultValue);
  if (edit.comment) {
    column.comment = *edit.comment;
    column.commentSpan = span_;
  }
  if (edit.notNull) {
    column.notNull = *edit.notNull;
    column.notNullSpan = span_;
  }
  if (!edit.newName.empty() && edit.newName.text != column.name.text) {
    if (!sameWord(edit.newName.text, column.name.text)) noteRename(column);
    const Text old = std::exchange(column.name, edit.newName).text;
    table_.forEachColumnReference(
        [&](Name& name) { name = sameWord(name.text, old) ? edit.newName : name; });
    renameMentions(old, edit.newName);
    lookups_ = 0;
  }
  move(position, edit.place);
}

void Folder::on(const change::AddConstraint& add) { table_.constraints.push_back(add.constraint); }

void Folder::on(const change::DropConstraint& drop) {
  const bool primary =
      drop.name.empty() || sameWord(drop.name.text, cat(table_.name.table.text, "_pkey"));
  const size_t dropped = std::erase_if(table_.constraints, [&](const Constraint& c) {
    return (primary && c.kind == Constraint::Kind::PrimaryKey) ||
           (!drop.name.empty() && sameWord(c.name.text, drop.name.text));
  });
  if (dropped == 0) skip("it has no such constraint");
}

void Folder::on(const change::SetComment& set) {
  table_.properties.take("comment");
  table_.comment = set.comment;
  table_.commentSpan = span_;
}

void Folder::on(const change::SetProperties& set) {
  using enum change::SetProperties::Of;
  Properties& properties = set.of == Table ? table_.properties
                           : set.of == Serde && table_.storage.provider.empty()
                               ? table_.storage.serdeProperties
                               : table_.storage.options;
  for (const Property& property : set.properties) {
    if (set.remove) properties.take(property.key);
    if (set.remove && sameWord(property.key, "comment")) table_.comment = {};
    if (!set.remove) properties.set(property.key, property.value, property.span);
  }
  if (set.of == Serde) leavePartitionsBehind();
}

void Folder::on(const change::SetStorage& set) {
  Storage& storage = table_.storage;
  const Storage& given = set.storage;
  if (!given.location.empty()) {
    storage.location = given.location;
    storage.locationSpan = span_;
    storage.options.take("path");
  } else {
    if (!given.storedAs.empty() || !given.inputFormat.empty()) {
      storage.storedAs = given.storedAs;
      storage.inputFormat = given.inputFormat;
      storage.outputFormat = given.outputFormat;
    }
    storage.serde = given.serde;
    storage.delimited = false;
    storage.span = span_;
    for (const Property& property : given.serdeProperties)
      storage.serdeProperties.set(property.key, property.value, property.span);
  }
  leavePartitionsBehind();
}

void Folder::on(const change::SetBuckets& set) { table_.buckets = set.buckets; }

void Folder::on(const change::SetSpread& set) { table_.spread = set.spread; }

void Folder::on(const change::AddRange& add) {
  if (table_.ranges) table_.ranges->partitions.push_back(add.partition);
  if (!table_.ranges) skip("it is not partitioned");
}

void Folder::on(const change::TouchPartition& touch) {
  notePartitions();
  if (touch.reason.empty()) {
    report_(Code::SettingSkipped, span_, "`ADD PARTITION`");
    return;
  }
  table_.storage.history = touch.reason;
  skip(touch.reason);
}

void Folder::on(const change::Unmodelled& other) {
  if (other.addsPartitions) notePartitions();
  if (!other.obscures.empty()) table_.storage.history = other.obscures;
  if (other.harmless) report_(Code::SettingSkipped, span_, "this change");
  if (!other.harmless) skip("it is not one that can be carried over");
}

}  // namespace ddlport
