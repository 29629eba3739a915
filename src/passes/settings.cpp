#include "passes/settings.h"

#include <algorithm>
#include <chrono>

#include "base/secrets.h"
#include "base/uri.h"
#include "parse/parser.h"

namespace ddlport {
namespace {

Policy policyOf(const DiagnosticRules& rules) {
  const auto codes = [](const std::vector<std::string>& names) {
    CodeSet set;
    for (const std::string& name : names) {
      const DiagnosticKind* kind = findDiagnosticKind(name);
      if (kind == nullptr) throw Error(cat("no diagnostic is called `", name, '`'));
      set.set(indexOf(*kind));
    }
    return set;
  };
  return {codes(rules.allow), codes(rules.deny)};
}

/// A table that names no database also goes by the default one's name.
bool matches(Text pattern, const TableName& name, Text defaultSchema) {
  const Text schema = name.schema.empty() ? defaultSchema : name.schema.text;
  const std::string full = cat(schema, '.', name.table.text);
  return matchesGlob(pattern, full) ||
         (!contains(pattern, '.') && matchesGlob(pattern, name.table.text)) ||
         (!name.catalog.empty() && matchesGlob(pattern, cat(name.catalog.text, '.', full)));
}

bool sameType(const Type& key, const Type& type) {
  if (key.kind != type.kind || key.members.size() != type.members.size()) return false;
  if (key.is(TypeKind::Other, TypeKind::Unknown)) return sameWord(key.spelling, type.spelling);
  for (size_t i = 0; i < key.members.size(); ++i) {
    if (!sameType(key.members[i].type, type.members[i].type)) return false;
  }
  return key.size == TypeName::kRequired || (key.size == type.size && key.scale == type.scale);
}

void require(bool condition, Text problem) {
  if (!condition) throw Error(std::string(problem));
}

/// Engines read the sign of an offset in opposite ways, so a zone goes by its name.
void requireTimeZone(const std::string& name) {
  // Loading the zones takes longer than a small run does.
  if (name == "UTC") return;
  try {
    std::chrono::locate_zone(name);
  } catch (const std::runtime_error&) {
    throw Error(
        cat("no time zone is called `", name, "`; give a name such as UTC or Asia/Shanghai"));
  }
}

}  // namespace

bool isCondition(Text sql) {
  for (const Dialect dialect : {Dialect::Hive, Dialect::Dws}) {
    Scanner scanner = syntaxOf(dialect).scanner(sql, 0);
    int depth = 0;
    for (Lexeme lexeme = scanner.next(); lexeme.type != tok::NONE && depth >= 0;
         lexeme = scanner.next()) {
      if (isComment(lexeme.type) || lexeme.type == tok::SEMICOLON ||
          lexeme.type == tok::OPEN_QUOTE || lexeme.type == tok::ILLEGAL)
        return false;
      depth += static_cast<int>(lexeme.type == tok::LPAREN) -
               static_cast<int>(lexeme.type == tok::RPAREN);
    }
    if (depth != 0) return false;
  }
  return !trim(sql).empty();
}

Settings::Settings(const Options& options)
    : options(options),
      policy(policyOf(options.diagnostics)),
      includesUsed_(options.include.size()),
      excludesUsed_(options.exclude.size()),
      schemasUsed_(options.schemas.size()) {
  require(options.from != Dialect::Json, "json is a target only");
  require(options.hiveVersion >= 2 && options.hiveVersion <= 4, "the Hive version is 2, 3 or 4");
  require(options.sparkVersion == 3 || options.sparkVersion == 4, "the Spark version is 3.5 or 4");
  require(options.bytesPerChar >= 1 && options.bytesPerChar <= 4, "bytes-per-char is from 1 to 4");
  require(options.sasStringLength >= 1 && options.sasStringLength <= 32767,
          "sas.string-length is from 1 to 32767");
  require(std::ranges::all_of(options.runId, [](char c) { return isWordChar(c) || c == '-'; }),
          "a run id holds only letters, digits, - and _");
  requireTimeZone(options.timeZone);
  const Uri transfer(options.transferDir);
  require(!transfer.scheme.empty() || contains("/$", (options.transferDir + ' ')[0]),
          "the transfer folder is a URI or starts with /");
  for (const std::string* text : {&options.transferDir, &options.warehouse})
    require(hideSecrets(*text, Wording::Location).empty(), "a folder's URI cannot hold a password");
  for (const auto& pair : options.locations)
    require(hideSecrets(pair.second, Wording::Location).empty(),
            "a folder's URI cannot hold a password");
  for (const auto& pair : options.schemas)
    require(!pair.second.empty() && !pair.second.ends_with('.'),
            "a database cannot be mapped to an empty name");
  requireEncoding(options.encoding);
  for (const FileRule& rule : options.files) {
    require(rule.from != Dialect::Json, "json is a target only");
    if (rule.encoding) requireEncoding(*rule.encoding);
  }
  for (const TableRule& rule : options.tables) {
    const bool hasWildcard = rule.pattern.find_first_of("*?") != Text::npos;
    auto& alike = hasWildcard ? wildcardRules_ : namedRules_[lower(rule.pattern)];
    alike.push_back(rulePolicies_.size());
    rulePolicies_.push_back(policyOf(rule.diagnostics));
    require(!rule.where || isCondition(*rule.where),
            "`where` is one condition, without `;` or comments");
  }
  if (!options.to) policy.denied.set(static_cast<size_t>(Code::SourceInvalid));
  if (!options.to || options.to == Dialect::Json) return;

  for (const auto& [from, to] : options.types) {
    const std::optional<Type> key = Parser().type(from, options.from, arena_);
    require(key.has_value(), cat("`types` names `", from, "`, which is no type of ",
                                 dialectInfo(options.from).title));
    overrides_.emplace_back(key.value_or(Type{}), &targetType(to));
  }
  for (const TableRule& rule : options.tables) {
    for (const auto& entry : rule.columnTypes) targetType(entry.second);
  }
}

const Type& Settings::targetType(const std::string& text) {
  const Syntax& syntax = syntaxOf(options.to.value_or(options.from));
  const Type type = Parser().type(text, syntax.dialect, arena_).value_or(Type{});
  require(!anyType(type,
                   [](const Type& t) {
                     return t.is(TypeKind::Unknown) || t.size == TypeName::kRequired;
                   }),
          cat("the configured type `", text, "` is no type of ", syntax.title));
  return targetTypes_[text] = type;
}

bool Settings::selects(const TableName& name, Text defaultSchema) const {
  const auto anyFits = [&](const std::vector<std::string>& patterns,
                           std::vector<std::atomic<bool>>& used) {
    bool found = false;
    for (size_t i = 0; i < patterns.size(); ++i) {
      if ((found && used[i]) || !matches(patterns[i], name, defaultSchema)) continue;
      found = true;
      used[i] = true;
    }
    return found;
  };
  noteSchema(name);
  const bool included = options.include.empty() || anyFits(options.include, includesUsed_);
  const bool excluded = anyFits(options.exclude, excludesUsed_);
  return included && !excluded;
}

void Settings::noteSchema(const TableName& name) const {
  for (size_t i = 0; i < options.schemas.size(); ++i) {
    if (schemasUsed_[i]) continue;
    const std::string& from = options.schemas[i].first;
    if (sameWord(from, name.schema.text) ||
        sameWord(from, cat(name.catalog.text, '.', name.schema.text)))
      schemasUsed_[i] = true;
  }
}

Settings::Unused Settings::unused() const {
  Unused unused;
  for (size_t i = 0; i < options.include.size(); ++i) {
    if (!includesUsed_[i]) unused.includes.push_back(options.include[i]);
  }
  for (size_t i = 0; i < options.exclude.size(); ++i) {
    if (!excludesUsed_[i]) unused.excludes.push_back(options.exclude[i]);
  }
  for (size_t i = 0; i < options.schemas.size(); ++i) {
    if (!schemasUsed_[i]) unused.schemas.push_back(options.schemas[i].first);
  }
  return unused;
}

std::span<const size_t> Settings::rulesNamed(Text name) const {
  const auto found = namedRules_.find(lower(name));
  if (found == namedRules_.end()) return {};
  return found->second;
}

/// In the order of the config.
std::vector<size_t> Settings::rulesFor(const TableName& name, Text defaultSchema) const {
  if (options.tables.empty()) return {};
  const Text schema = name.schema.empty() ? defaultSchema : name.schema.text;
  const std::string full = cat(schema, '.', name.table.text);
  std::vector<size_t> rules = wildcardRules_;
  for (const std::string& spelling :
       {cat(name.table.text), full, cat(name.catalog.text, '.', full)})
    std::ranges::copy(rulesNamed(spelling), std::back_inserter(rules));
  std::erase_if(rules,
                [&](size_t i) { return !matches(options.tables[i].pattern, name, defaultSchema); });
  std::ranges::sort(rules);
  return rules;
}

TableSettings Settings::forTable(const TableName& name, Text defaultSchema) const {
  TableSettings merged{.policy = policy, .matched = rulesFor(name, defaultSchema)};
  for (const size_t i : merged.matched) {
    const TableRule& rule = options.tables[i];
    merged.policy.add(rulePolicies_[i]);
    const auto take = [&](auto... keys) {
      ((merged.rule.*keys = rule.*keys ? rule.*keys : merged.rule.*keys), ...);
    };
    take(&TableRule::as, &TableRule::distribute, &TableRule::orientation, &TableRule::range,
         &TableRule::format, &TableRule::compression, &TableRule::partitionBy, &TableRule::buckets,
         &TableRule::stage, &TableRule::where);
    for (const auto& [column, type] : rule.columnTypes)
      merged.rule.columnTypes[lower(column)] = type;
  }
  return merged;
}

const Type* Settings::overrideFor(const Column& column, const TableRule& rule) const {
  if (targetTypes_.empty()) return nullptr;
  if (const auto own = rule.columnTypes.find(lower(column.name.text));
      own != rule.columnTypes.end()) {
    return &targetTypes_.at(own->second);
  }
  const Type* found = nullptr;
  for (const auto& [key, target] : overrides_) {
    if (sameType(key, column.type) && (found == nullptr || key.size != TypeName::kRequired))
      found = target;
  }
  return found;
}

}  // namespace ddlport
