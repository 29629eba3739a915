#include "driver/committer.h"

namespace ddlport {
namespace {

size_t& counterOf(Summary& summary, Severity severity) {
  if (severity == Severity::Error) return summary.errors;
  return severity == Severity::Warning ? summary.warnings : summary.notes;
}

TableStatus statusOf(Severity worst) {
  if (worst == Severity::Error) return TableStatus::Failed;
  return worst == Severity::Warning ? TableStatus::Changed : TableStatus::Converted;
}

}  // namespace

Committer::Committer(Run& run, Sink& sink)
    : run_(run),
      settings_(run.settings),
      sink_(sink),
      conflicts_(run),
      output_(sink, settings_.target != nullptr ? &settings_.target->printer : nullptr) {}

void Committer::begin(size_t input) {
  excerpts_ = {};
  sink_.beginInput(input);
}

void Committer::end(size_t input) {
  output_.finish();
  sink_.endInput(input);
}

void Committer::commit(Batch& batch, size_t part) {
  const size_t first = part == 0 ? 0 : batch.parts[part - 1].recordsEnd;
  for (size_t number = first; number < batch.parts[part].recordsEnd; ++number)
    commitRecord(batch, number, *batch.parts[part].script);
  output_.flush();
}

void Committer::commitRecord(Batch& batch, size_t number, const Script& script) {
  Record& record = batch.records[number];
  Told told;
  tell(record, script, batch.findingsOf(number), told);
  if (!told.failed()) tellConflicts(record, script, told);
  if (record.definesTable) countTable(record, told);
  if (told.failed()) {
    output_.addStatement(record, {}, told.firstError);
    return;
  }
  if (record.onSuccess) record.onSuccess();
  output_.addStatement(record, batch.sqlOf(number), record.skipped);
}

void Committer::tellConflicts(const Record& record, const Script& script, Told& told) {
  conflicts_.check(record, script, late_);
  if (late_.findings.empty()) return;
  late_.apply(record.policy);
  std::vector<PlacedFinding> placed;
  for (const Finding& finding : late_.findings) placed.push_back({finding, record.range});
  tell(record, script, placed, told);
  late_.findings.clear();
  arena_.clear();
}

void Committer::tell(const Record& record, const Script& script,
                     std::span<const PlacedFinding> findings, Told& told) {
  const Finding* stop = whereReadingStopped(findings);
  for (const auto& [finding, range] : findings) {
    const DiagnosticKind& kind = kindOf(finding.code);
    const bool isError = finding.severity == Severity::Error;
    if (kind.oncePerRun && !isError) {
      if (toldOnce_[indexOf(kind)]) continue;
      toldOnce_.set(indexOf(kind));
    }
    if (told.count++ == 0) {
      diagnostic_.table.clear();
      appendPrintable(diagnostic_.table, record.table);
    }
    if (isError && !told.failed()) told.firstError = finding.code;
    if (finding.severity != Severity::Note && !told.failed()) told.worst = finding.severity;
    send(finding, range, ScriptOrigin(excerpts_, script, finding.span, stop));
    if (settings_.options.annotate) {
      output_.addRemark(cat(severityName(finding.severity), '[', kind.code, "] line ",
                            range.start.line, ": ", finding.message));
    }
  }
}

void Committer::send(const Finding& finding, Range range, const Origin& origin) {
  ++counterOf(summary_, finding.severity);
  diagnostic_.kind = &kindOf(finding.code);
  diagnostic_.severity = finding.severity;
  diagnostic_.range = range;
  diagnostic_.message = finding.message;
  diagnostic_.replacement = finding.replacement;
  diagnostic_.related.clear();
  if (const OtherPlace* other = finding.otherPlace)
    diagnostic_.related.push_back(
        {std::string(other->file), other->range, std::string(other->label)});
  sink_.diagnostic(diagnostic_, origin);
}

void Committer::countTable(Record& record, const Told& told) {
  const TableStatus status = statusOf(told.worst);
  if (status == TableStatus::Failed) ++summary_.failed;
  if (status != TableStatus::Failed) ++summary_.converted;
  if (status == TableStatus::Changed) ++summary_.changed;
  if (!record.result) return;
  record.result->status = status;
  record.result->diagnosticCount = told.count;
  if (status == TableStatus::Failed) record.result->sql.clear();
  sink_.table(std::move(*record.result));
}

void Committer::sendLate(Text file, std::uint32_t line) {
  const Position place{line, line == 0 ? 0U : 1U};
  late_.apply(settings_.policy);
  diagnostic_.table.clear();
  for (const Finding& finding : late_.findings) send(finding, {place, place}, FileOrigin(file));
  late_.findings.clear();
}

void Committer::tellUnusedOptions() {
  const std::vector<TableRule>& rules = settings_.options.tables;
  for (size_t i = 0; i < rules.size(); ++i) {
    if (run_.rulesUsed[i]) continue;
    late_(diag::RuleUnused, {}, rules[i].pattern, "table");
    sendLate(rules[i].file, rules[i].line);
  }
  const RunSettings::Unused unused = settings_.unused();
  for (const Text pattern : unused.includes) late_(diag::IncludeUnused, {}, pattern);
  for (const Text pattern : unused.excludes)
    late_(diag::OptionUnused, {}, "--exclude", pattern, "table");
  for (const Text schema : unused.schemas)
    late_(diag::OptionUnused, {}, "--map-schema", schema, "database");
  sendLate("", 0);
}

Summary Committer::finish() {
  if (settings_.options.reportUnusedRules) tellUnusedOptions();
  return summary_;
}

}  // namespace ddlport
