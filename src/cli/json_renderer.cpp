// One JSON object a line. docs/pipelines.md lists the keys.
#include "base/json.h"
#include "cli/renderer.h"

namespace ddlport::cli {
namespace {

void addRange(JsonWriter& json, const Range& range) {
  json.key("line").number(range.start.line);
  json.key("column").number(range.start.column);
  json.key("end_line").number(range.end.line);
  json.key("end_column").number(range.end.column);
}

void writeRelated(JsonWriter& json, const std::vector<RelatedPlace>& places) {
  json.beginArray();
  for (const RelatedPlace& place : places) {
    json.beginObject();
    json.key("label").string(place.label);
    json.key("file").printableString(place.file);
    addRange(json, place.range);
    json.endObject();
  }
  json.endArray();
}

class JsonRenderer final : public Renderer {
  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    JsonWriter json(out);
    json.beginObject();
    json.key("severity").word(severityName(diagnostic.severity));
    json.key("code").word(diagnostic.kind->code);
    json.key("name").word(diagnostic.kind->name);
    json.key("message").string(diagnostic.message);
    json.key("file").raw(cachedJsonOf(origin.file()));
    addRange(json, diagnostic.range);
    if (!diagnostic.table.empty()) json.key("table").string(diagnostic.table);
    if (!diagnostic.replacement.empty()) json.key("replacement").string(diagnostic.replacement);
    if (!diagnostic.related.empty()) writeRelated(json.key("related"), diagnostic.related);
    json.endObject();
    out.push_back('\n');
  }

  /// Diagnostics come file by file, so the last file's name is the one to keep.
  const std::string& cachedJsonOf(Text file) {
    if (file != lastFile_ || lastJson_.empty()) {
      lastFile_ = file;
      lastJson_.clear();
      JsonWriter(lastJson_).printableString(file);
    }
    return lastJson_;
  }

  std::string lastFile_;
  std::string lastJson_;
};

}  // namespace

std::unique_ptr<Renderer> makeJsonRenderer() { return std::make_unique<JsonRenderer>(); }

}  // namespace ddlport::cli
