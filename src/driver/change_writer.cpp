#include "driver/change_writer.h"

#include <algorithm>

#include "catalog/fold.h"
#include "catalog/respan.h"
#include "driver/alterations.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

/// What the passes say of a whole table, which a part of one gives them no ground for.
bool isAboutWholeTable(const Finding& finding) {
  return finding.code == Code::RowStorage || finding.code == Code::RuleUnused ||
         finding.code == Code::FormatChanged;
}

bool hasCode(const std::vector<Finding>& findings, Code code) {
  return std::ranges::find(findings, code, &Finding::code) != findings.end();
}

bool constrainsColumns(const Table& table) {
  return !table.constraints.empty() || std::ranges::any_of(table.columns, [](const Column& column) {
    return column.notNull != NotNull::No || column.defaultValue != nullptr;
  });
}

bool isInKeyOrLayout(const Column& column, Table table) {
  bool found = column.partition;
  table.forEachColumnReference([&](Name& name) { found = found || name.text == column.name.text; });
  return found;
}

}  // namespace

const Column* ChangeWriter::Target::column(Text sourceName) const {
  const Column* found = nullptr;
  for (const Column& each : table.columns) {
    if (each.origin >= sourceNames.size()) continue;
    if (sourceNames[each.origin] == sourceName) return &each;
    if (sameWord(sourceNames[each.origin], sourceName)) found = &each;
  }
  return found;
}

ChangeWriter::ChangeWriter(const Job& job, const TableName& name, const Life* table, Place place,
                           Loader& loader)
    : job_(job),
      name_(name),
      life_(table),
      place_(place),
      loader_(loader),
      rule_(job.settings.forTable(name, job.source().syntax->defaultSchema).rule),
      kind_(rule_.as.value_or(job.options.as)) {}

Job ChangeWriter::jobFor(const TableRule& rule, TableKind kind, Reporter& report) const {
  return {job_.settings, rule, job_.surroundings, job_.arena, report, job_.from,
          job_.to,       kind, job_.mapping};
}

std::optional<ChangeWriter::Target> ChangeWriter::convert(Table table, TableKind kind) {
  Reporter own(job_.arena);
  Job job = jobFor(rule_, kind, own);
  readTable(table, job);
  if (own.failed()) return std::nullopt;
  Target target;
  for (const Column& column : table.columns) target.sourceNames.push_back(column.name.text);
  writeTable(table, job);
  if (own.failed() || (job.exports && job.to == Dialect::Dws)) return std::nullopt;
  target.table = std::move(table);
  target.findings = std::move(own.findings);
  return target;
}

void ChangeWriter::lookUpTable() {
  if (life_ == nullptr || std::exchange(lookedUp_, true)) return;
  std::optional<Table> made = loader_.lookUp(life_->definition, life_->folded());
  const std::optional<Target> target = made ? convert(std::move(*made), kind_) : std::nullopt;
  if (!target) return;
  kind_ = target->table.external ? TableKind::Foreign : TableKind::Table;
  source_ = loader_.lookUp(life_->definition, life_->changesBefore(place_));
  if (source_) respan(*source_, name_.span(), job_.arena);
}

bool ChangeWriter::write(const Change& change, std::string& out) {
  const size_t start = out.size();
  const std::string why = print(change, out);
  if (why.empty()) return true;
  out.resize(start);
  job_.report(Code::AlterSkipped, change.span, name_.display(), why);
  return false;
}

std::string ChangeWriter::print(const Change& change, std::string& out) {
  // Partitions are by far the most frequent, and need no look-up.
  const bool needsTable = std::holds_alternative<change::EditColumn>(change.what);
  if (needsTable || alterationsOf(change, nullptr)) lookUpTable();
  const bool columnsKnown = source_ && source_->likes.empty();
  auto alterations = alterationsOf(change, columnsKnown ? &*source_ : nullptr);
  if (!alterations) {
    return life_ == nullptr ? "no input makes its table earlier"
                            : "it is not written on its own, as rows or files could suffer";
  }
  if (life_ != nullptr && !source_) return "its table is not converted";

  std::optional<Target> before;
  std::optional<Target> after;
  if (columnsKnown) {
    before = convert(*source_, kind_);
    Reporter own(job_.arena);
    Folder(*source_, job_.arena, own).apply(change);
    if (hasCode(own.findings, Code::AlterSkipped)) return "it does not fit the table's columns";
    after = convert(*source_, kind_);
  }
  for (Alteration& alteration : *alterations) {
    const std::vector<Column> sourceColumns = alteration.table.columns;
    std::string why = mapParts(alteration);
    if (why.empty() && columnsKnown) {
      why = before && after ? takeColumns(alteration, sourceColumns, *before, *after)
                            : "the target's table cannot hold the result";
    }
    if (!why.empty()) return why;
    if (!job_.target().printer->alter(out, alteration))
      return cat(job_.target().title, " cannot say it for this table");
  }
  if (before && after) reportNewLosses(*before, *after, change.span);
  return {};
}

std::string ChangeWriter::mapParts(Alteration& alteration) {
  const TableRule typesOnly{.columnTypes = rule_.columnTypes};
  Reporter own(job_.arena);
  Job job = jobFor(typesOnly, TableKind::Table, own);
  Table& table = alteration.table;
  table.dialect = job.from;
  table.name = name_;
  loader_.qualifyTypes(table, place_);
  readTable(table, job);
  if (!own.failed()) writeTable(table, job);
  table.external = kind_ == TableKind::Foreign;
  if (alteration.kind == Alteration::Kind::Rename) {
    if (alteration.newName.schema.empty())
      alteration.newName = {name_.catalog, name_.schema, alteration.newName.table};
    mapName(alteration.newName, job);
  }
  std::erase_if(own.findings, isAboutWholeTable);
  std::ranges::copy(own.findings, std::back_inserter(job_.report.findings));
  return own.failed() ? "it has an error" : "";
}

/// A column's name and type may depend on the rest of its table.
std::string ChangeWriter::takeColumns(Alteration& alteration, std::span<const Column> sourceColumns,
                                      const Target& before, const Target& after) {
  using enum Alteration::Kind;
  if (alteration.kind == Rename || alteration.kind == TableComment) return {};
  for (size_t i = 0; i < sourceColumns.size(); ++i) {
    const bool isOldName = alteration.kind == RenameColumn && i == 0;
    const Column* column = (isOldName ? before : after).column(sourceColumns[i].name.text);
    if (column == nullptr) return "the target's table lacks the column";
    if (alteration.kind == WidenColumn && isInKeyOrLayout(*column, after.table))
      return "the column is part of a key, or of the table's layout";
    alteration.table.columns[i] = *column;
  }
  alteration.mayRestateColumns = !constrainsColumns(after.table);
  return {};
}

void ChangeWriter::reportNewLosses(const Target& before, const Target& after, Span span) {
  for (Finding finding : after.findings) {
    const bool isKnown =
        hasCode(before.findings, finding.code) || hasCode(job_.report.findings, finding.code);
    if (isKnown || isAboutWholeTable(finding)) continue;
    finding.span = span;
    job_.report.findings.push_back(finding);
  }
}

}  // namespace ddlport
