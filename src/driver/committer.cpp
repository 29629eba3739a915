#include "driver/committer.h"

#include "base/uri.h"
#include "catalog/rivals.h"

namespace ddlport {
namespace {

size_t& counterOf(Summary& summary, Severity severity) {
  if (severity == Severity::Error) return summary.errors;
  return severity == Severity::Warning ? summary.warnings : summary.notes;
}

}  // namespace

std::uint32_t& NameRegistry::slotOf(std::uint64_t target) {
  size_t slot = target % slots_.size();
  while (slots_[slot] != 0 && entries_[slots_[slot] - 1].target != target)
    slot = (slot + 1) % slots_.size();
  return slots_[slot];
}

NameRegistry::Entry& NameRegistry::operator[](std::uint64_t target) {
  if (entries_.size() * 3 >= slots_.size() * 2) {
    slots_.assign((entries_.size() * 3) + 61, 0);
    for (std::uint32_t i = 0; i < entries_.size(); ++i) slotOf(entries_[i].target) = i + 1;
  }
  std::uint32_t& slot = slotOf(target);
  if (slot == 0) {
    entries_.push_back({target, 0, 0, 0});
    slot = static_cast<std::uint32_t>(entries_.size());
  }
  return entries_[slot - 1];
}

Committer::Committer(Run& run, Sink& sink)
    : run_(run),
      options_(run.settings.options),
      sink_(sink),
      printer_(options_.to ? dialectInfo(*options_.to).printer : nullptr),
      serverRoots_(options_.servers.begin(), options_.servers.end()) {}

void Committer::begin(size_t input) {
  opened_ = afterMarker_ = false;
  excerpts_ = {};
  sink_.beginInput(input);
}

void Committer::end(size_t input) {
  writeMovedBefore(Script::kNone);
  if (opened_) sink_.write(printer_->closing());
  sink_.endInput(input);
}

void Committer::write(Text sql) {
  if (sql.empty()) return;
  if (!std::exchange(opened_, true)) sink_.write(printer_->opening());
  if (sql.data() != pending_.data() + pending_.size()) flush();
  pending_ = pending_.empty() ? sql : Text(pending_.data(), pending_.size() + sql.size());
}

void Committer::writeMovedBefore(Script::Index statement) {
  while (!moved_.empty() && moved_.begin()->first.first < statement) {
    flush();
    if (std::exchange(afterMarker_, false)) sink_.write("\n");
    write(moved_.begin()->second);
    flush();
    moved_.erase(moved_.begin());
  }
}

void Committer::flush() {
  if (!pending_.empty()) sink_.write(std::exchange(pending_, {}));
}

void Committer::add(Code code, const Record& record, std::initializer_list<Text> arguments) {
  const auto index = static_cast<size_t>(code);
  const Severity severity = record.policy.denied[index] ? Severity::Error : kindOf(code).severity;
  if (severity != Severity::Error && record.policy.allowed[index]) return;
  formatMessage(messages_.emplace_back(), kindOf(code).message, arguments);
  added_.push_back({{code, severity, record.span, messages_.back(), {}}, record.place});
}

bool Committer::isHarmlessRepeat(const Record& record, const Script& script) {
  const std::optional<Rival> rival = rivalOf(script, record.statement, run_.catalog);
  return rival && !rival->differs &&
         (record.ifNotExists || rival->definition.input != script.number);
}

void Committer::checkNames(const Record& record, const Script& script) {
  const Claim& claim = record.claim;
  if (claim.name.empty()) return;
  NameRegistry::Entry& taken = names_[claim.target];
  if (taken.line != 0) {
    const std::string where =
        taken.input == script.number
            ? cat("on line ", taken.line)
            : cat("in ", run_.catalog.input(taken.input).name, " on line ", taken.line);
    if (taken.source != static_cast<std::uint32_t>(claim.source)) {
      add(Code::NameClash, record, {claim.name, where});
      return;
    }
    if (!claim.releases && !record.replaces && !isHarmlessRepeat(record, script))
      add(Code::DefinedTwice, record, {record.table, where});
  }
  taken = {claim.target, static_cast<std::uint32_t>(claim.source), script.number,
           claim.releases ? 0 : record.line};
}

void Committer::checkServer(const std::pair<Text, Text>& server, const Record& record) {
  const auto& [name, root] = server;
  if (name.empty()) return;
  auto known = serverRoots_.find(name);
  if (known == serverRoots_.end()) known = serverRoots_.emplace(name, root).first;
  const Uri was(known->second);
  const Uri is(root);
  const bool differs = was.onObs() != is.onObs() ||
                       (!is.onObs() && !was.authority.empty() && !is.authority.empty() &&
                        !sameWord(was.authority, is.authority));
  if (differs && conflicts_.insert(cat(name, ' ', root)).second)
    add(Code::ServerConflict, record, {name, known->second, root});
  if (!differs && was.authority.empty()) known->second = root;
}

const Finding* Committer::tell(const Record& record, const Script& script,
                               std::span<const Located> findings) {
  const Finding* worst = nullptr;
  const auto stopped = std::ranges::find_if(
      findings, [](const Located& each) { return stopsReading(each.finding.code); });
  const Finding* stop = stopped == findings.end() ? nullptr : &stopped->finding;
  for (const auto& [finding, range] : findings) {
    const DiagnosticKind& kind = kindOf(finding.code);
    if (kind.oncePerRun && finding.severity != Severity::Error) {
      if (told_[indexOf(kind)]) continue;
      told_.set(indexOf(kind));
    }
    if (worst == nullptr || finding.severity > worst->severity) worst = &finding;
    ++counterOf(summary_, finding.severity);
    if (toldOfRecord_++ == 0) {
      diagnostic_.table.clear();
      appendPrintable(diagnostic_.table, record.table);
    }
    diagnostic_.kind = &kind;
    diagnostic_.severity = finding.severity;
    diagnostic_.range = range;
    diagnostic_.message = finding.message;
    diagnostic_.replacement = finding.replacement;
    sink_.diagnostic(diagnostic_, ScriptOrigin(excerpts_, script, finding.span, stop));
    if (options_.annotate && printer_ != nullptr) {
      printer_->remark(annotations_, "",
                       cat(severityName(finding.severity), '[', kind.code, "] line ",
                           range.start.line, ": ", finding.message));
    }
  }
  return worst;
}

void Committer::count(Record& record, const Finding* worst) {
  const Severity severity = worst == nullptr ? Severity::Note : worst->severity;
  const TableStatus status = severity == Severity::Error     ? TableStatus::Failed
                             : severity == Severity::Warning ? TableStatus::Changed
                                                             : TableStatus::Converted;
  ++(status == TableStatus::Failed ? summary_.failed : summary_.converted);
  if (status == TableStatus::Changed) ++summary_.changed;
  if (!record.result) return;
  record.result->status = status;
  record.result->diagnosticCount = toldOfRecord_;
  if (status == TableStatus::Failed) record.result->sql.clear();
  sink_.table(std::move(*record.result));
}

void Committer::commit(Batch& batch, size_t number) {
  const Batch::Part& part = batch.parts[number];
  for (size_t i = number == 0 ? 0 : batch.parts[number - 1].recordsEnd; i < part.recordsEnd; ++i) {
    Record& record = batch.records[i];
    const size_t sqlStart = i == 0 ? 0 : batch.records[i - 1].sqlEnd;
    const size_t findingsStart = i == 0 ? 0 : batch.records[i - 1].findingsEnd;
    toldOfRecord_ = 0;
    annotations_.clear();
    const Finding* worst =
        tell(record, *part.script,
             std::span(batch.findings).subspan(findingsStart, record.findingsEnd - findingsStart));
    if (worst == nullptr || worst->severity != Severity::Error) {
      added_.clear();
      messages_.clear();
      checkNames(record, *part.script);
      checkServer(record.server, record);
      for (const auto& server :
           record.attachment ? record.attachment->servers : decltype(Attachment::servers){})
        checkServer(server, record);
      const Finding* late = tell(record, *part.script, added_);
      if (late != nullptr && (worst == nullptr || late->severity > worst->severity)) worst = late;
    }
    const bool failed = worst != nullptr && worst->severity == Severity::Error;
    if (record.definesTable) count(record, worst);
    if (record.attachment && !failed) run_.extension->accept(*record.attachment);
    if (printer_ == nullptr) continue;

    const Text sql = failed ? Text() : Text(batch.sql).substr(sqlStart, record.sqlEnd - sqlStart);
    const Code code = failed ? worst->code : record.skipped;
    if (code != Code::None)
      printer_->remark(annotations_, "",
                       cat(kindOf(code).code, ": the statement on line ", record.line,
                           " is not converted (", kindOf(code).name, ')'));
    writeMovedBefore(record.statement);
    if (record.behind != record.statement && !failed) {
      moved_[{record.behind, record.rank}] = cat(annotations_, sql);
      continue;
    }
    // A blank line parts these lines from the next statement.
    if (afterMarker_ && code == Code::None && !sql.empty()) annotations_.insert(0, "\n");
    if (code != Code::None || !sql.empty())
      afterMarker_ = code != Code::None && sql.empty() && !annotations_.empty();
    if (!annotations_.empty()) {
      write(annotations_);
      flush();
    }
    write(sql);
  }
  flush();
}

void Committer::tellUnused(Code code, Text file, std::uint32_t line,
                           std::initializer_list<Text> arguments) {
  const Policy& policy = run_.settings.policy;
  const bool denied = policy.denied[static_cast<size_t>(code)];
  if (policy.allowed[static_cast<size_t>(code)] && !denied) return;
  const Position place{line, line == 0 ? 0U : 1U};
  Diagnostic unused{
      &kindOf(code), denied ? Severity::Error : kindOf(code).severity, {place, place}};
  formatMessage(unused.message, unused.kind->message, arguments);
  ++counterOf(summary_, unused.severity);
  sink_.diagnostic(unused, FileOrigin(file));
}

Summary Committer::finish() {
  if (!options_.reportUnusedRules) return summary_;
  for (size_t i = 0; i < options_.tables.size(); ++i) {
    const TableRule& rule = options_.tables[i];
    if (!run_.rulesUsed[i])
      tellUnused(Code::RuleUnused, rule.file, rule.line, {rule.pattern, "table"});
  }
  const Settings::Unused unused = run_.settings.unused();
  for (const Text pattern : unused.includes) tellUnused(Code::IncludeUnused, "", 0, {pattern});
  for (const Text pattern : unused.excludes)
    tellUnused(Code::OptionUnused, "", 0, {"--exclude", pattern, "table"});
  for (const Text schema : unused.schemas)
    tellUnused(Code::OptionUnused, "", 0, {"--map-schema", schema, "database"});
  return summary_;
}

}  // namespace ddlport
