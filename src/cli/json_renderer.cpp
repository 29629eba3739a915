// One JSON object a line. docs/pipelines.md lists the keys.
#include "base/json.h"
#include "cli/renderer.h"

namespace ddlport::cli {
namespace {

void addPlace(JsonWriter& json, Text file, const Range& range) {
  json.key("file").printableString(file);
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
    addPlace(json, place.file, place.range);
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
    addPlace(json, origin.file(), diagnostic.range);
    if (!diagnostic.table.empty()) json.key("table").string(diagnostic.table);
    if (!diagnostic.replacement.empty()) json.key("replacement").string(diagnostic.replacement);
    if (!diagnostic.related.empty()) writeRelated(json.key("related"), diagnostic.related);
    json.endObject();
    out.push_back('\n');
  }
};

}  // namespace

std::unique_ptr<Renderer> makeJsonRenderer() { return std::make_unique<JsonRenderer>(); }

}  // namespace ddlport::cli
