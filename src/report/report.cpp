#include "ddlport/report.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace ddlport {
namespace {

constexpr Text kPage =
#include <report_page.inc>
    ;
constexpr size_t kPiece = size_t{1} << 20U;

void member(std::string& out, Text key, Text value) {
  append(out, ",\"", key, "\":");
  appendJson(out, value);
}

/// A file's name may be any bytes.
void fileMember(std::string& out, Text name) {
  std::string printable;
  appendPrintable(printable, name);
  member(out, "file", printable);
}

/// Opens an object.
void openDiagnostic(std::string& out, const Diagnostic& diagnostic) {
  append(out, R"({"code":")", diagnostic.kind->code, R"(","severity":")",
         severityName(diagnostic.severity), R"(","line":)", diagnostic.range.start.line,
         R"(,"column":)", diagnostic.range.start.column);
  member(out, "message", diagnostic.message);
}

/// A type without its sizes, members or SAS format, so that like mappings are counted together.
Text family(Text type) {
  return type.substr(0, std::min(type.find_first_of("(<"), type.find(" format=")));
}

const ColumnResult* columnAt(const std::vector<ColumnResult>& columns, Position at) {
  const auto place = [](Position p) { return std::pair(p.line, p.column); };
  const auto next = std::ranges::upper_bound(
      columns, place(at), {}, [&](const ColumnResult& c) { return place(c.range.start); });
  return next != columns.begin() && place(at) < place(std::prev(next)->range.end)
             ? &*std::prev(next)
             : nullptr;
}

}  // namespace

Report::Report(const Options& options, Sink& next) : options_(options), next_(next) {}

void Report::diagnostic(const Diagnostic& diagnostic, const Origin& origin) {
  if (pendingCount_ == pending_.size()) pending_.emplace_back();
  Pending& pending = pending_[pendingCount_++];
  pending.diagnostic = diagnostic;
  pending.file = origin.file();
  ++codes_[diagnostic.kind];
  next_.diagnostic(diagnostic, origin);
}

void Report::recordOthers(size_t count) {
  for (const Pending& pending : std::span(pending_).first(count)) {
    if (!others_.empty()) others_.append(",\n");
    openDiagnostic(others_, pending.diagnostic);
    fileMember(others_, pending.file);
    others_.push_back('}');
  }
}

void Report::table(TableResult&& table) {
  constexpr std::array<Text, 3> kStatuses{"converted", "changed", "failed"};
  const size_t others = pendingCount_ - table.diagnosticCount;
  recordOthers(others);
  const bool first = tables_.empty();
  if (first || tables_.back().size() > kPiece)
    tables_.emplace_back().reserve(kPiece + (kPiece / 8));
  std::string& out = tables_.back();
  append(out, first ? "" : ",\n", R"({"status":")", kStatuses[static_cast<size_t>(table.status)],
         R"(","line":)", table.range.start.line);
  fileMember(out, table.file);
  member(out, "name", table.sourceName);
  member(out, "target", table.targetName);
  member(out, "source", table.source);
  member(out, "output", table.sql);
  out.append(",\"diagnostics\":[");
  appendEach(
      out, std::span(pending_).subspan(others, table.diagnosticCount), ",",
      [&](const Pending& pending) {
        openDiagnostic(out, pending.diagnostic);
        if (const ColumnResult* column = columnAt(table.columns, pending.diagnostic.range.start))
          member(out, "target_column", column->targetName);
        out.push_back('}');
      });
  out.append("]}");
  pendingCount_ = 0;

  std::string key;
  for (const ColumnResult& column : table.columns) {
    if (column.targetType.empty() || table.status == TableStatus::Failed) continue;
    key.clear();
    append(key, family(column.sourceType), '\n', family(column.targetType));
    ++mappings_[key];
  }
  next_.table(std::move(table));
}

std::vector<std::string> Report::finish(const Summary& summary, Form form) {
  recordOthers(std::exchange(pendingCount_, 0));
  constexpr Text kSlot = "REPORT_DATA";
  const size_t slot = kPage.find(kSlot);
  std::string head(form == Form::Html ? kPage.substr(0, slot) : "");
  head.append(R"({"format":1)");
  member(head, "from", dialectName(options_.from));
  member(head, "to", options_.to ? dialectName(*options_.to) : "");
  append(head, R"(,"summary":{"converted":)", summary.converted, R"(,"changed":)", summary.changed,
         R"(,"failed":)", summary.failed, R"(,"errors":)", summary.errors, R"(,"warnings":)",
         summary.warnings, R"(,"notes":)", summary.notes, "},\n\"codes\":[");
  appendEach(head, codes_, ",\n", [&](const auto& entry) {
    const DiagnosticKind& kind = *entry.first;
    append(head, R"({"count":)", entry.second);
    member(head, "code", kind.code);
    member(head, "name", kind.name);
    member(head, "severity", severityName(kind.severity));
    member(head, "cause", kind.cause);
    member(head, "remedy", kind.remedy);
    head.push_back('}');
  });
  head.append("],\n\"mappings\":[");
  appendEach(head, std::map(mappings_.begin(), mappings_.end()), ",\n", [&](const auto& entry) {
    const Text pair = entry.first;
    append(head, R"({"count":)", entry.second);
    member(head, "source", pair.substr(0, pair.find('\n')));
    member(head, "target", pair.substr(pair.find('\n') + 1));
    head.push_back('}');
  });
  append(head, "],\n\"diagnostics\":[", others_, "],\n\"tables\":[\n");
  tables_.insert(tables_.begin(), std::move(head));
  tables_.push_back(cat("]}", form == Form::Html ? kPage.substr(slot + kSlot.size()) : "\n"));
  return std::move(tables_);
}

}  // namespace ddlport
