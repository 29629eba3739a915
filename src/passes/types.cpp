// Applies the target's type table.
#include <algorithm>

#include "passes/passes.h"

namespace ddlport {
namespace {

std::uint32_t factsOf(const Table& table, const Job& job) {
  const Format format = table.storage.format;
  // Hive also shows Spark's own tables, whose types are Spark's.
  const bool isSparks = !table.storage.provider.empty() && !job.namesAreFree;
  const Dialect from = isSparks ? Dialect::Spark : job.from;
  std::uint32_t facts = factsOf(job.options, from, job.to, job.mapping) | job.facts;
  if (job.exports) facts = (facts & ~fact::Same) | fact::Export;
  if (!table.external) return facts | fact::Owned;
  if (!job.exports && table.storage.access == Storage::Access::Read) facts |= fact::ReadOnly;
  if (format == Format::Orc) facts |= fact::Orc;
  if (format == Format::Orc || format == Format::Parquet) facts |= fact::Columnar;
  if (format == Format::Text || format == Format::Csv || format == Format::Json)
    facts |= fact::TextFiles;
  return facts | fact::Foreign | (job.exports ? 0U : fact::Unexported);
}

std::uint32_t factsOf(const Column& column) {
  std::uint32_t facts = 0;
  if (column.partition) facts |= fact::PartitionColumn;
  if (column.defaultValue != nullptr && column.defaultValue->kind != Value::Kind::Null)
    facts |= fact::HasDefault;
  return facts;
}

class Mapper {
 public:
  Mapper(const Table& table, const Job& job)
      : job_(job), rules_(job.target().typeRules), facts_(factsOf(table, job)) {}

  /// Null if the type stays as it is.
  [[nodiscard]] const TypeRule* ruleFor(const Type& type, std::uint32_t columnFacts = 0) const {
    const std::uint32_t facts = facts_ | columnFacts;
    const auto kind = static_cast<size_t>(type.kind);
    for (const TypeRule* rule = rules_.first[kind]; rule != rules_.first[kind + 1]; ++rule) {
      if ((rule->when & ~facts) != 0 || ((facts & ~rule->when) & fact::Same) != 0) continue;
      if (rule->upTo == kAnySize) return rule;
      const std::int64_t size = rule->sizing == Sizing::Bytes ? sized(*rule, type) : type.size;
      if (type.size >= 0 && size <= rule->upTo) return rule;
    }
    return nullptr;
  }

  void map(Column& column, bool nested = false) const {
    const Type source = column.type;
    const TypeRule* rule = ruleFor(source, factsOf(column));
    if (source.isNested() && (rule == nullptr || rule->to == source.kind))
      column.type.members = mapMembers(source);
    if (rule == nullptr) return;
    const bool keeps = rule->sizing == Sizing::Keep;
    const Text sourceFormat = column.format;
    column.reason = rule->reason;
    column.type = {rule->to,
                   static_cast<int>(sized(*rule, source)),
                   keeps ? source.scale : rule->scale,
                   source.span,
                   keeps && source.is(TypeKind::Interval) ? source.spelling : Text(),
                   rule->to == source.kind ? column.type.members : decltype(source.members){}};
    if (!rule->format.empty() && column.format.empty())
      column.format = formatOf(rule->format, source, column.type);
    if (source.isNested() && !column.type.isNested() && !nested) keepFieldComments(source, column);
    if (rule->report == Code::None ||
        (rule->report == Code::LengthWidened && column.type.size == source.size))
      return;
    job_.report(rule->report, source.span,
                spellType(job_.from, {.type = source, .format = sourceFormat}),
                rule->report == Code::TypeUnavailable ? rule->reason : spellType(job_.to, column));
  }

 private:
  [[nodiscard]] std::int64_t sized(const TypeRule& rule, const Type& source) const {
    switch (rule.sizing) {
      case Sizing::Keep:
        return source.isText() && source.size == 0 ? 1 : source.size;
      case Sizing::Bytes:
        return std::int64_t{std::max(source.size, 1)} * job_.options.bytesPerChar;
      case Sizing::Digits:
        return source.size + (source.scale == 0 ? 1 : source.scale < source.size ? 2 : 3);
      case Sizing::Capped:
        return job_.options.sasStringLength;
      case Sizing::Fixed:
        break;
    }
    return rule.size;
  }

  [[nodiscard]] std::span<const Field> mapMembers(const Type& type) const {
    const auto members = job_.arena.array<Field>(type.members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      Column member{.type = type.members[i].type};
      map(member, true);
      members[i] = type.members[i];
      members[i].type = member.type;
    }
    return members;
  }

  /// A type without fields has no place for their comments, so they become SQL comments.
  void keepFieldComments(const Type& type, Column& column) const {
    std::string lines(column.remarks);
    const auto collect = [&](const auto& self, const Type& parent,
                             const std::string& prefix) -> void {
      for (const Field& field : parent.members) {
        if (!field.comment.empty()) append(lines, '\n', prefix, field.name, ": ", field.comment);
        if (field.type.isNested())
          self(self, field.type, field.name.empty() ? prefix : cat(prefix, field.name, '.'));
      }
    };
    collect(collect, type, "");
    if (lines.size() > column.remarks.size()) column.remarks = job_.arena.keep(lines);
  }

  [[nodiscard]] Text formatOf(Text pattern, const Type& source, const Type& target) const {
    if (pattern == "$n.") return job_.arena.cat('$', target.size, '.');
    if (pattern != "w.d") return pattern;
    // A format is at most 32 wide, and wider than its decimals.
    const int width = std::min(std::max(source.size, source.scale + 2), 32);
    return source.scale == 0 ? job_.arena.cat(width, '.')
                             : job_.arena.cat(width, '.', std::min(source.scale, width - 2));
  }

  const Job& job_;
  const TypeRules& rules_;
  std::uint32_t facts_;
};

void applyOverride(Column& column, const Type& configured, Job& job) {
  const Column before = column;
  column.type = respanned(configured, before.type.span, job.arena);
  column.reason = "set in ddlport.toml";
  if (job.to == Dialect::Sas && configured.isText() != before.type.isText()) column.format = {};
  const bool intoBytes = job.target().names.countsBytes &&
                         (!job.source().names.countsBytes || before.type.is(TypeKind::NVarchar));
  if (!holdsAll(configured, before.type, intoBytes ? job.options.bytesPerChar : 1)) {
    job.report(Code::OverrideNarrows, before.type.span, spellType(job.from, before),
               spellType(job.to, column));
  }
}

}  // namespace

std::uint32_t factsOf(const Options& options, Dialect from, Dialect to, Mapping mapping) {
  constexpr std::array kFrom{fact::FromHive, fact::FromSpark, fact::FromDws, fact::FromSas};
  constexpr std::array kModes{fact::Ora, fact::Td, fact::MySql};
  const auto when = [](bool condition, std::uint32_t fact) { return condition ? fact : 0; };
  return kFrom[static_cast<size_t>(from)] | kModes[static_cast<size_t>(options.dwsMode)] |
         (mapping == Mapping::Vendor ? fact::Vendor : fact::Safe) | when(from == to, fact::Same) |
         when(to == Dialect::Hive, fact::ToHive) | when(to == Dialect::Spark, fact::ToSpark) |
         when(options.dwsVersion < DwsVersion{9, 1, 0, 100}, fact::OldDws) |
         when(options.dwsVersion < DwsVersion{8, 1, 2, 0}, fact::NoJsonb) |
         when(options.jsonColumns, fact::JsonColumns) |
         when(options.hiveVersion == 2, fact::Hive2) |
         when(options.sparkVersion == 3, fact::Spark3);
}

Obstacle typeObstacle(const Table& table, const Job& job) {
  const Mapper mapper(table, job);
  for (const Column& column : table.columns) {
    const TypeRule* rule = nullptr;
    const auto unavailable = [&](const Type& type) {
      rule = mapper.ruleFor(type);
      return rule != nullptr && rule->report == Code::TypeUnavailable;
    };
    // DWS takes a nested value whole.
    if (isLake(job.to) ? anyType(column.type, unavailable) : unavailable(column.type))
      return {rule->reason, column.type.span};
  }
  return {};
}

void mapTypes(Table& table, Job& job) {
  const Mapper mapper(table, job);
  for (Column& column : table.columns) {
    if (const Type* configured = job.aid ? nullptr : job.settings.overrideFor(column, job.rule)) {
      applyOverride(column, *configured, job);
    } else if (!column.settled) {
      mapper.map(column);
    }
  }
}

}  // namespace ddlport
