// Makes names and comments fit the target.
#include <algorithm>

#include "dialects/lake/clients.h"
#include "passes/mentions.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

Text cut(Text text, size_t limit, const NameRules& rules) {
  return text.size() <= limit ? text
         : rules.countsBytes  ? firstBytes(text, limit)
                              : firstCharacters(text, limit);
}

/// Six digits that keep names apart which differ only in what was cut or replaced.
std::string fingerprint(Text name) {
  std::string digits = "_";
  for (std::uint64_t hash = hashWord(name); digits.size() < 7; hash /= 16)
    digits.push_back("0123456789abcdef"[hash % 16]);
  return digits;
}

struct Limits {
  size_t longest;
  Text refused;
  Text system;
  bool plain = false;
};

struct Fitted {
  Text text;
  Text why;  ///< empty if the name is as it was
};

Fitted fit(Text name, const Limits& limits, const Job& job) {
  const NameRules& rules = job.target().names;
  const bool plainLower = isPlainLower(name);
  const Text split = !plainLower && isLake(job.to) && lake::clientsSplit(name) ? ";'\"-*" : "";
  const auto refused = [&](char c) {
    return !isWordChar(c) &&
           (limits.plain || isControl(c) || contains(limits.refused, c) || contains(split, c));
  };
  const bool padded = name.front() == ' ' || name.back() == ' ';
  if ((plainLower || std::ranges::none_of(name, refused)) && (!padded || rules.tellsCaseApart)) {
    const bool system = !limits.system.empty() && contains("_ctxo", toLower(name[0])) &&
                        name.size() <= 13 && (!rules.tellsCaseApart || !hasUpper(name)) &&
                        isOneOf(name, limits.system);
    if (system) return {job.arena.cat(name, "_new"), "the target keeps that name for itself"};
    if (cut(name, limits.longest, rules).size() == name.size()) return {name, {}};
    return {job.arena.cat(cut(name, limits.longest - 7, rules), fingerprint(name).substr(0, 7)),
            "the name is too long"};
  }
  std::string replaced;
  bool lostLetters = false;
  for (const char c : trim(name)) {
    lostLetters = lostLetters || (refused(c) && !isAscii(c));
    if (!refused(c) || isAscii(c)) replaced.push_back(refused(c) ? '_' : c);
  }
  if (replaced.empty() || (limits.plain && replaced[0] == '_')) replaced.insert(0, "t");
  if (lostLetters || cut(replaced, limits.longest, rules).size() < replaced.size()) {
    replaced = cat(cut(replaced, limits.longest - 7, rules), fingerprint(name));
  }
  return {job.arena.keep(replaced), "the target refuses some of its characters"};
}

void foldCase(Name& name, const Job& job) {
  if (!hasUpper(name.text)) return;
  const NameRules& rules = job.target().names;
  const bool exact = rules.tellsCaseApart && job.source().names.tellsCaseApart;
  if (!rules.keepsCase && !exact && !name.templated) name.text = job.arena.lower(name.text);
}

void fitPart(Name& name, const Limits& limits, Job& job) {
  if (name.empty() || name.templated) return;
  foldCase(name, job);
  const Fitted fitted = fit(name.text, limits, job);
  if (!fitted.why.empty())
    job.report(Code::NameChanged, name.span, name.text, fitted.text, fitted.why);
  name.text = fitted.text;
}

/// False if no --map-schema names the table's database.
bool applySchemaMap(TableName& name, const Job& job) {
  job.settings.noteSchema(name);
  const std::string* best = nullptr;
  const std::string qualified =
      job.options.schemas.empty() ? "" : cat(name.catalog.text, '.', name.schema.text);
  bool byCatalog = false;
  for (const auto& [from, to] : job.options.schemas) {
    const bool exact = !name.catalog.empty() && sameWord(from, qualified);
    if (exact || (!byCatalog && sameWord(from, name.schema.text))) best = &to;
    byCatalog = byCatalog || exact;
  }
  if (best == nullptr) return false;
  const Text mapped = *best;
  const size_t dot = mapped.find('.');
  if (byCatalog || dot != Text::npos)
    name.catalog = {dot == Text::npos ? Text() : mapped.substr(0, dot), name.catalog.span};
  name.schema = {mapped.substr(dot + 1), name.schema.span, false, contains(mapped, '{')};
  return true;
}

/// Whether the table finds the column in its files, or folders, by name.
bool matchedByName(const Table& table, const Column& column, const Job& job) {
  if (!table.external || job.namesAreFree || table.storage.access == Storage::Access::Write)
    return false;
  const Format format = table.storage.format;
  return column.partition || format == Format::Json ||
         (isLake(job.to) &&
          (format == Format::Orc || format == Format::Parquet || format == Format::Avro));
}

void fitColumnNames(Table& table, Job& job) {
  const NameRules& rules = job.target().names;
  const Limits limits{rules.longestName, rules.refusedInColumns, rules.systemColumns};
  std::vector<std::pair<size_t, Fitted>> changes;
  std::vector<Text> oldNames;
  bool referred = false;
  table.forEachColumnReference([&](const Name& /*name*/) { referred = true; });
  for (size_t i = 0; i < table.columns.size(); ++i) {
    Column& column = table.columns[i];
    const Text old = column.name.text;
    // DWS finds a partition's folder under the name as it is spelt.
    if (!(column.partition && table.external && rules.tellsCaseApart)) foldCase(column.name, job);
    const Fitted fitted = column.name.templated ? Fitted{} : fit(column.name.text, limits, job);
    if (!fitted.why.empty()) changes.emplace_back(i, fitted);
    if (referred) oldNames.push_back(old);
  }
  if (!changes.empty() || (job.source().names.tellsCaseApart && !rules.tellsCaseApart)) {
    // Names that fit come first, so that none of them has to give way.
    ColumnIndex taken(table.columns.size());
    const size_t unfit = changes.size();
    for (size_t i = 0, next = 0; i < table.columns.size(); ++i) {
      const Text name = table.columns[i].name.text;
      if (next < unfit && changes[next].first == i) {
        ++next;
      } else if (taken.add(name, i, rules.tellsCaseApart) != i) {
        changes.push_back({i, {name, "it differs from another only in case"}});
      }
    }
    for (const auto& [i, fitted] : changes) {
      Column& column = table.columns[i];
      Text name = fitted.text;
      for (size_t n = 2; taken.add(name, i, rules.tellsCaseApart) != i;
           n = n < 9 ? n + 1 : std::max(n + 1, i)) {
        name = job.arena.cat(cut(fitted.text, limits.longest - 8, rules), '_', n);
      }
      if (matchedByName(table, column, job)) {
        job.report(Code::NameRefused, column.name.span, column.name.text, fitted.why);
      } else {
        job.report(Code::NameChanged, column.name.span, column.name.text, name, fitted.why);
      }
      column.name.text = name;
    }
  }
  std::optional<ColumnIndex> index;
  size_t lookups = 0;
  table.forEachColumnReference([&](Name& name) {
    if (++lookups == 8) {
      index.emplace(oldNames.size());
      for (size_t i = 0; i < oldNames.size(); ++i) index->add(oldNames[i], i, true);
    }
    const size_t place =
        index ? index->find(name.text) : std::ranges::find(oldNames, name.text) - oldNames.begin();
    if (place < oldNames.size()) name.text = table.columns[place].name.text;
  });
}

void fitComment(Text& comment, Text& remarks, Span span, size_t limit, Job& job) {
  const NameRules& rules = job.target().names;
  const Text kept = cut(comment, limit, rules);
  if (kept.size() == comment.size()) return;
  job.report(Code::CommentCut, span, cat(limit), rules.countsBytes ? "bytes" : "characters");
  remarks = job.arena.cat(remarks, '\n', comment);
  comment = kept;
}

}  // namespace

void mapName(TableName& name, Job& job) {
  const NameRules& rules = job.target().names;
  const bool mapped = !name.schema.empty() && applySchemaMap(name, job);
  if (!mapped && job.from != job.to &&
      sameWord(name.schema.text, job.source().syntax->defaultSchema)) {
    name.schema.text = job.target().syntax->defaultSchema;
  }
  if (!mapped && rules.needsAssignedSchemas && job.from != job.to) {
    if (!name.schema.empty() && name.schema.text != job.target().syntax->defaultSchema)
      job.report(Code::SchemaDropped, name.schema.span, name.schema.text);
    name.schema = {job.target().syntax->defaultSchema, name.schema.span};
  }
  // In a source without catalogs, the first of three parts is the database that it is connected to.
  if (!name.catalog.empty() && !(rules.hasCatalogs && (mapped || job.source().names.hasCatalogs))) {
    if (!sameWord(name.catalog.text, "spark_catalog"))
      job.report(Code::CatalogDropped, name.catalog.span, name.catalog.text);
    name.catalog = {};
  }
  if (name.schema.empty()) name.catalog = {};
  const bool plain = rules.plainTableNames &&
                     (name.catalog.empty() || sameWord(name.catalog.text, "spark_catalog"));
  if (!rules.refusedSchemaPrefix.empty() &&
      startsWithWord(name.schema.text, rules.refusedSchemaPrefix) && !job.same()) {
    const Text renamed = job.arena.cat('x', name.schema.text);
    job.report(Code::NameChanged, name.schema.span, name.schema.text, renamed,
               "the target keeps that prefix for itself");
    name.schema.text = renamed;
  }
  fitPart(name.schema,
          {rules.longestSchema, rules.refusedInTables, {}, plain || rules.needsAssignedSchemas},
          job);
  fitPart(name.table, {rules.longestName, rules.refusedInTables, rules.systemTables, plain}, job);
}

void fitNames(Table& table, Job& job) {
  mapName(table.name, job);
  for (Like& like : table.likes) mapName(like.source, job);
  for (Constraint& constraint : table.constraints) {
    if (!constraint.parent.table.empty()) mapName(constraint.parent, job);
    fitPart(constraint.name,
            {job.target().names.longestName, {}, {}, job.target().names.needsAssignedSchemas}, job);
  }
  const std::vector<Name> oldNames = namesIfMentioned(table);
  fitColumnNames(table, job);
  respellMentions(table, oldNames, job);
}

void fitComments(Table& table, Job& job, size_t longestOnColumn, size_t longestOnTable) {
  fitComment(table.comment, table.remarks, table.commentSpan, longestOnTable, job);
  for (Column& column : table.columns)
    fitComment(column.comment, column.remarks, column.commentSpan, longestOnColumn, job);
}

}  // namespace ddlport
