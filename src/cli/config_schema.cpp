// The JSON Schema of ddlport.toml, from the list of settings.
#include <nlohmann/json.hpp>

#include "cli/commands.h"

namespace ddlport::cli {
namespace {

using Json = nlohmann::json;

Json closedObject() { return {{"type", "object"}, {"additionalProperties", false}}; }

Json schemaOf(const Setting& setting) {
  const Json scalar{{"type", {"string", "integer"}}};
  switch (setting.form) {
    case Setting::Form::Switch:
      return {{"type", "boolean"}};
    case Setting::Form::List:
      return {{"type", "array"}, {"items", {{"type", "string"}}}};
    case Setting::Form::Pairs:
      return {{"type", "object"}, {"additionalProperties", scalar}};
    case Setting::Form::Number: {
      const std::vector<Text> range = split(setting.value, ' ');
      return {{"type", "integer"},
              {"minimum", toInt(range.front()).value_or(0)},
              {"maximum", toInt(range.back()).value_or(0)}};
    }
    case Setting::Form::Text:
      break;
  }
  if (!contains(setting.value, '|')) return scalar;
  Json choices = Json::array();
  for (const Text choice : split(setting.value, '|')) {
    choices.push_back(choice);
    if (isDigit(choice[0])) choices.push_back(Json::parse(choice));
  }
  return {{"enum", choices}};
}

Json entriesOf(std::span<const TableKey> keys, Text subject) {
  Json entry = closedObject();
  for (const TableKey& key : keys)
    (entry["properties"][key.key] = Json::parse(key.schema))["description"] = key.help;
  return {{"type", "object"},
          {"description", cat("Settings for the ", subject, " that match each pattern")},
          {"additionalProperties", entry}};
}

}  // namespace

std::string configSchema() {
  Json root = closedObject();
  root["$schema"] = "http://json-schema.org/draft-07/schema#";
  root["title"] = kConfigName;
  for (const Setting& setting : settings()) {
    Json* parent = &root;
    const std::vector<Text> path = split(setting.key, '.');
    if (path.size() == 2)
      parent = &root["properties"].emplace(path[0], closedObject()).first.value();
    Json& entry = (*parent)["properties"][path.back()] = schemaOf(setting);
    entry["description"] = setting.help;
  }
  root["properties"]["tables"] = entriesOf(tableKeys(), "tables");
  root["properties"]["files"] = entriesOf(fileKeys(), "inputs");
  return root.dump(2) + '\n';
}

}  // namespace ddlport::cli
