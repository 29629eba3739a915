// Dropping and moving what a target cannot say, each time with a word about it.
#include <algorithm>

#include "passes/passes.h"

namespace ddlport {
namespace {

struct ClauseInfo {
  Text title;
  bool physical;  ///< it decides only where or how rows are kept
};

ClauseInfo infoOf(Clause::Kind kind) {
  constexpr std::array<ClauseInfo, 24> kClauses{{{"a column's compression", true},
                                                 {"`COLLATE`", false},
                                                 {"`POSITION`", false},
                                                 {"`ON UPDATE`", false},
                                                 {"`GENERATED`", false},
                                                 {"`MASK`", false},
                                                 {"the sequence of a `SERIAL`", false},
                                                 {"`WRITE ORDERED BY`", true},
                                                 {"`SKEWED BY`", true},
                                                 {"`CLUSTER BY`", true},
                                                 {"`DEFAULT COLLATION`", false},
                                                 {"`CREDENTIAL`", false},
                                                 {"`ROW FILTER`", false},
                                                 {"`LIFECYCLE`", false},
                                                 {"`UNLOGGED`", true},
                                                 {"`ON COMMIT`", false},
                                                 {"`COMPRESS`", true},
                                                 {"`TABLESPACE`", true},
                                                 {"the error table", false},
                                                 {"`REMOTE LOG`", false},
                                                 {"`REJECT LIMIT`", false},
                                                 {"the node group", true},
                                                 {"`ROW MOVEMENT`", true},
                                                 {"what a variable stands for", false}}};
  static_assert(kClauses.size() == static_cast<size_t>(Clause::Kind::Variable) + 1);
  return kClauses[static_cast<size_t>(kind)];
}

}  // namespace

void movePartitionColumnsLast(Table& table) {
  std::vector<Column>& columns = table.columns;
  for (const PartitionKey& key : table.partitionKeys) {
    const auto found = std::find_if(columns.rbegin(), columns.rend(), [&](const Column& c) {
      return c.name.text == key.column.text;
    });
    if (key.transform.empty() && found != columns.rend())
      std::rotate(std::prev(found.base()), found.base(), columns.end());
  }
}

void flattenPartitions(Table& table, Job& job) {
  if (table.partitionKeys.empty()) return;
  if (!job.rule.range)
    job.report(Code::PartitionsFlattened,
               table.partitionSpan.empty() ? table.name.span() : table.partitionSpan);
  table.partitionKeys.clear();
  for (Column& column : table.columns) column.partition = false;
}

void dropWarehouseLayout(Table& table, Job& job) {
  if (job.from != Dialect::Dws) return;
  const Text engine = job.exports && job.to == Dialect::Dws ? "an ordinary table" : "DWS";
  if (table.spread) job.report(Code::LayoutDropped, table.spread->span, "the distribution", engine);
  if (table.ranges) job.report(Code::LayoutDropped, table.ranges->span, "the partitioning", engine);
  table.spread.reset();
  table.ranges.reset();
  if (const auto ttl = table.properties.take("ttl"); ttl && job.to != Dialect::Dws) {
    job.report(Code::ClauseDropped, ttl->span, "`ttl`", "old rows no longer expire");
  }
  if (!table.properties.empty()) {
    job.report(Code::LayoutDropped, table.properties.front().span, "the storage parameters",
               engine);
  }
  table.properties.clear();
}

void dropSasFormats(Table& table, Job& job) {
  const auto formatted = [&](const Column& column) {
    return !column.format.empty() && (job.from != Dialect::Sas || column.type.isNumber());
  };
  const auto first = std::ranges::find_if(table.columns, formatted);
  if (first == table.columns.end()) return;
  if (job.from == Dialect::Sas) {
    job.report(Code::LayoutDropped, first->name.span, "the display formats", "SAS");
  } else {
    job.report(Code::PropertyDropped, first->name.span, "the `SASFMT` properties",
               job.target().title);
  }
}

void dropClauses(Table& table, Job& job, const std::function<bool(Clause::Kind)>& keep) {
  const auto drops = [&](const Clause& clause) {
    if (job.same() && clause.kind != Clause::Kind::Variable && keep(clause.kind)) return false;
    const auto [title, physical] = infoOf(clause.kind);
    if (job.exports && job.to == Dialect::Dws) return true;  // the table itself keeps it
    if (physical && !job.same()) {
      job.report(Code::LayoutDropped, clause.span, title, job.source().title);
    } else {
      job.report(Code::ClauseDropped, clause.span, title,
                 cat("such a ", job.target().title, " table cannot have it"));
    }
    return true;
  };
  std::erase_if(table.clauses, drops);
  std::ranges::stable_sort(table.clauses, {}, &Clause::kind);
  for (Column& column : table.columns) {
    if (column.clauses == nullptr) continue;
    std::vector<Clause> kept;
    for (const Clause* clause = std::exchange(column.clauses, nullptr); clause != nullptr;
         clause = clause->next) {
      if (!drops(*clause)) kept.push_back(*clause);
    }
    std::ranges::stable_sort(kept, std::greater(), &Clause::kind);
    for (Clause& clause : kept) {
      clause.next = column.clauses;
      column.clauses = job.arena.make(clause);
    }
  }
}

void dropProperties(Properties& properties, Job& job,
                    const std::function<bool(const Property&)>& drop) {
  std::string keys;
  Span span;
  std::erase_if(properties, [&](const Property& property) {
    if (!drop(property)) return false;
    if (isOneOf(property.key, "orc.compress parquet.compression compression")) {
      job.report(Code::LayoutDropped, property.span, "the compression codec", job.source().title);
    } else if (!startsWithWord(property.key, "transactional") || isLake(job.to)) {
      span = span.empty() ? property.span : span;
      append(keys, keys.empty() ? "`" : ", `", property.key, '`');
    }
    return true;
  });
  if (!keys.empty()) job.report(Code::PropertyDropped, span, keys, job.target().title);
}

void dropConstraints(Table& table, Job& job, const std::function<Text(Constraint&)>& whyNot) {
  std::erase_if(table.constraints, [&](Constraint& constraint) {
    const std::string title = cat('`', constraintTitle(constraint.kind), '`');
    if (!job.same() && constraint.kind == Constraint::Kind::ClusterKey) {
      job.report(Code::LayoutDropped, constraint.span, title, job.source().title);
      return true;
    }
    const Text why = !job.same() && constraint.kind == Constraint::Kind::Check
                         ? "conditions are not translated"
                         : whyNot(constraint);
    if (!why.empty()) job.report(Code::ConstraintDropped, constraint.span, title, why);
    if (!job.same()) {
      constraint.name = {};
      constraint.before = constraint.after = {};
    }
    return !why.empty();
  });
}

void dropNotNull(Column& column, Job& job, Text why) {
  if (std::exchange(column.notNull, NotNull::No) == NotNull::No || column.notNullSpan.empty())
    return;
  job.report(Code::ConstraintDropped, column.notNullSpan, "`NOT NULL`", why);
}

std::vector<Name> configuredColumns(const Table& table, const std::vector<std::string>& names,
                                    Text key, Job& job) {
  std::vector<Name> found;
  for (const std::string& name : names) {
    const Column* column = table.column(name);
    if (column == nullptr) {
      job.report(Code::RuleInvalid, table.name.span(), key, cat("it has no column `", name, '`'));
    } else if (std::ranges::none_of(
                   found, [&](const Name& each) { return each.text == column->name.text; })) {
      found.push_back(column->name);
    }
  }
  return found;
}

}  // namespace ddlport
