#include "ddlport/report.h"

#include <algorithm>
#include <utility>

#include "base/json.h"

namespace ddlport {
namespace {

constexpr Text kPage =
#include <report_page.inc>
    ;
/// The word in the page that the data replaces.
constexpr Text kDataSlot = "REPORT_DATA";

/// Tables are kept in pieces of about this size, so that a large report is never copied to grow.
constexpr size_t kPieceSize = size_t{1} << 20U;
/// For the table that takes a piece over its size.
constexpr size_t kPieceSlack = kPieceSize / 8;

/// Stands between the two types in a key of `Report::mappings_`. No type has one in its name.
constexpr char kMappingSeparator = '\n';

Text statusName(TableStatus status) {
  switch (status) {
    case TableStatus::Converted:
      return "converted";
    case TableStatus::Changed:
      return "changed";
    case TableStatus::Failed:
      return "failed";
  }
  return {};
}

/// A type without its sizes, members or SAS format, so that like mappings are counted together.
Text family(Text type) {
  return type.substr(0, std::min(type.find_first_of("(<"), type.find(" format=")));
}

bool isBefore(Position a, Position b) {
  return std::pair(a.line, a.column) < std::pair(b.line, b.column);
}

/// Null if the position is in no column.
const ColumnResult* columnAt(const std::vector<ColumnResult>& columns, Position at) {
  const auto startOf = [](const ColumnResult& column) { return column.range.start; };
  const auto next = std::ranges::upper_bound(columns, at, isBefore, startOf);
  if (next == columns.begin()) return nullptr;
  const ColumnResult& column = *std::prev(next);
  return isBefore(at, column.range.end) ? &column : nullptr;
}

void addPosition(JsonWriter& json, Position position) {
  json.key("line").number(position.line);
  json.key("column").number(position.column);
}

/// The members that a diagnostic has whether or not it belongs to a table.
void addDiagnostic(JsonWriter& json, const Diagnostic& diagnostic) {
  json.key("code").word(diagnostic.kind->code);
  json.key("severity").word(severityName(diagnostic.severity));
  addPosition(json, diagnostic.range.start);
  json.key("message").string(diagnostic.message);
  if (diagnostic.related.empty()) return;
  json.key("related").beginArray();
  for (const RelatedPlace& place : diagnostic.related) {
    json.beginObject();
    json.key("label").string(place.label);
    json.key("file").printableString(place.file);
    addPosition(json, place.range.start);
    json.endObject();
  }
  json.endArray();
}

void writeTableDiagnostic(JsonWriter& json, const Diagnostic& diagnostic,
                          const TableResult& table) {
  json.beginObject();
  addDiagnostic(json, diagnostic);
  if (const ColumnResult* column = columnAt(table.columns, diagnostic.range.start))
    json.key("target_column").string(column->targetName);
  json.endObject();
}

void writeSummary(JsonWriter& json, const Summary& summary) {
  json.beginObject();
  json.key("converted").number(summary.converted);
  json.key("changed").number(summary.changed);
  json.key("failed").number(summary.failed);
  json.key("errors").number(summary.errors);
  json.key("warnings").number(summary.warnings);
  json.key("notes").number(summary.notes);
  json.endObject();
}

void writeCodes(JsonWriter& json, const std::map<const DiagnosticKind*, size_t>& counts) {
  json.beginArray();
  for (const auto& [kind, count] : counts) {
    json.breakLineUnlessFirst();
    json.beginObject();
    json.key("count").number(count);
    json.key("code").word(kind->code);
    json.key("name").word(kind->name);
    json.key("severity").word(severityName(kind->severity));
    json.key("cause").string(kind->cause);
    json.key("remedy").string(kind->remedy);
    json.endObject();
  }
  json.endArray();
}

using MappingCounts = std::unordered_map<std::string, size_t>;

void countMappings(MappingCounts& counts, const TableResult& table) {
  if (table.status == TableStatus::Failed) return;
  std::string key;
  for (const ColumnResult& column : table.columns) {
    if (column.targetType.empty()) continue;
    key.clear();
    append(key, family(column.sourceType), kMappingSeparator, family(column.targetType));
    ++counts[key];
  }
}

void writeMappings(JsonWriter& json, const MappingCounts& counts) {
  const std::map<Text, size_t> sorted(counts.begin(), counts.end());
  json.beginArray();
  for (const auto& [types, count] : sorted) {
    const size_t separator = types.find(kMappingSeparator);
    json.breakLineUnlessFirst();
    json.beginObject();
    json.key("count").number(count);
    json.key("source").string(types.substr(0, separator));
    json.key("target").string(types.substr(separator + 1));
    json.endObject();
  }
  json.endArray();
}

/// A writer for one more item of an array that has one item a line.
JsonWriter nextItemIn(std::string& out, bool isFirst) {
  JsonWriter json = isFirst ? JsonWriter(out) : JsonWriter::afterValue(out);
  json.breakLineUnlessFirst();
  return json;
}

}  // namespace

Report::Report(const Options& options, Sink& next) : options_(options), next_(next) {}

void Report::diagnostic(const Diagnostic& diagnostic, const Origin& origin) {
  // It waits until the next table says which diagnostics are its own. Entries are reused, and with
  // them the memory of their strings.
  if (pendingCount_ == pending_.size()) pending_.emplace_back();
  Pending& pending = pending_[pendingCount_++];
  pending.diagnostic = diagnostic;
  pending.file = origin.file();
  ++codes_[diagnostic.kind];
  next_.diagnostic(diagnostic, origin);
}

void Report::recordOthers(size_t count) {
  for (const Pending& pending : std::span(pending_).first(count)) {
    JsonWriter json = nextItemIn(others_, others_.empty());
    json.beginObject();
    addDiagnostic(json, pending.diagnostic);
    json.key("file").printableString(pending.file);
    json.endObject();
  }
}

void Report::table(TableResult&& table) {
  const size_t otherCount = pendingCount_ - table.diagnosticCount;
  recordOthers(otherCount);
  const bool isFirst = tables_.empty();
  if (isFirst || tables_.back().size() > kPieceSize)
    tables_.emplace_back().reserve(kPieceSize + kPieceSlack);

  JsonWriter json = nextItemIn(tables_.back(), isFirst);
  json.beginObject();
  json.key("status").word(statusName(table.status));
  json.key("line").number(table.range.start.line);
  json.key("file").printableString(table.file);
  json.key("name").string(table.sourceName);
  json.key("target").string(table.targetName);
  json.key("source").string(table.source);
  json.key("output").string(table.sql);
  json.key("diagnostics").beginArray();
  for (const Pending& pending : std::span(pending_).subspan(otherCount, table.diagnosticCount))
    writeTableDiagnostic(json, pending.diagnostic, table);
  json.endArray();
  json.endObject();
  pendingCount_ = 0;

  countMappings(mappings_, table);
  next_.table(std::move(table));
}

std::vector<std::string> Report::finish(const Summary& summary, Form form) {
  constexpr int kFormatVersion = 1;
  recordOthers(std::exchange(pendingCount_, 0));
  const size_t slot = kPage.find(kDataSlot);
  const Text beforeData = form == Form::Html ? kPage.substr(0, slot) : "";
  const Text afterData = form == Form::Html ? kPage.substr(slot + kDataSlot.size()) : "\n";

  // The tables come last, so their pieces go between a head and a tail as they are.
  std::string head(beforeData);
  JsonWriter json(head);
  json.beginObject();
  json.key("format").number(kFormatVersion);
  json.key("from").word(dialectName(options_.from));
  json.key("to").word(options_.to ? dialectName(*options_.to) : "");
  writeSummary(json.key("summary"), summary);
  json.breakLine();
  writeCodes(json.key("codes"), codes_);
  json.breakLine();
  writeMappings(json.key("mappings"), mappings_);
  json.breakLine();
  json.key("diagnostics").beginArray();
  json.raw(others_);
  json.endArray();
  json.breakLine();
  json.key("tables").beginArray();
  json.breakLine();

  std::string tail;
  JsonWriter ending(tail);
  ending.endArray();
  ending.endObject();
  tail.append(afterData);

  tables_.insert(tables_.begin(), std::move(head));
  tables_.push_back(std::move(tail));
  return std::move(tables_);
}

}  // namespace ddlport
