// The settings, each declared once for the command line, the config, its schema and the manual.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/uri.h"
#include "ddlport/config.h"
#include "ddlport/diagnostic.h"

namespace ddlport {
namespace {

using Form = Setting::Form;
using String = const std::string&;

/// The enumerator at the place that `value` has among `choices`.
template <class Enum>
Enum choose(Text choices, Text value) {
  const std::vector<Text> words = split(choices, '|');
  return static_cast<Enum>(std::ranges::find(words, lower(value)) - words.begin());
}

int numberIn(Text value, int least, int most) {
  const int number = toInt(value).value_or(least - 1);
  if (number < least || number > most)
    throw Error(cat("expected a number from ", least, " to ", most));
  return number;
}

DwsVersion dwsVersion(Text value) {
  if (sameWord(value, "latest")) return kLatestDws;
  DwsVersion version{};
  const std::vector<Text> parts = split(value, '.');
  if (parts.empty() || parts.size() > version.size() ||
      !std::ranges::all_of(parts, [](Text part) { return toInt(part).has_value(); })) {
    throw Error("expected `latest`, or a release such as 9.1.0.100");
  }
  std::ranges::transform(parts, version.begin(), [](Text part) { return toInt(part).value_or(0); });
  return version;
}

void addServer(Config& config, String name, String root) {
  const Uri uri(root);
  if (uri.scheme.empty() || (!uri.onObs() && !uri.onHdfs()) || contains(root, '@'))
    throw Error("expected `obs://` or `hdfs://host:port`");
  config.options.servers[name] = root;
}

void addCode(std::vector<std::string>& codes, String code) {
  if (findDiagnosticKind(code) == nullptr) {
    std::vector<Text> names;
    for (const DiagnosticKind& kind : diagnosticKinds()) names.push_back(kind.name);
    const Text meant = nearestWord(code, names);
    throw Error(cat("no diagnostic is called `", code, '`',
                    meant.empty() ? "" : cat("; did you mean `", meant, "`?")));
  }
  codes.push_back(code);
}

template <auto Member>
void setText(Config& config, String /*name*/, String value) {
  config.options.*Member = value;
}

template <auto Member>
void setSwitch(Config& config, String /*name*/, String value) {
  config.options.*Member = value == "true";
}

template <auto Member>
void addItem(Config& config, String /*name*/, String value) {
  (config.options.*Member).push_back(value);
}

template <auto Member>
void addPair(Config& config, String name, String value) {
  (config.options.*Member).emplace_back(name, value);
}

constexpr Text kSources = "hive|spark|dws|sas";
constexpr Text kTargets = "hive|spark|dws|sas|json";
constexpr Text kKinds = "auto|table|foreign|external";
constexpr Text kFormats = "text|parquet|orc|acid|delta";

constexpr std::array kSettings = std::to_array<Setting>({
    {"from", "-f,--from", Form::Text, kSources, "", "Dialect of the input",
     [](Config& c, String, String v) {
       c.options.from = choose<Dialect>(kSources, v);
       c.hasSource = true;
     }},
    {"to", "-t,--to", Form::Text, kTargets, "",
     "Dialect of the output; json prints the common model",
     [](Config& c, String, String v) { c.options.to = choose<Dialect>(kTargets, v); }},
    {"as", "--as", Form::Text, kKinds, "auto",
     "A table of its own, or a foreign (external) one over the files; auto follows the source",
     [](Config& c, String, String v) {
       c.options.as = std::min(choose<TableKind>(kKinds, v), TableKind::Foreign);
     }},
    {"mapping", "--mapping", Form::Text, "safe|vendor", "safe",
     "The type table; vendor is the published one, which can lose data",
     [](Config& c, String, String v) { c.options.mapping = choose<Mapping>("safe|vendor", v); }},
    {"include", "--include", Form::List, "GLOB", "",
     "Take only the tables whose database.table matches", addItem<&Options::include>},
    {"exclude", "--exclude", Form::List, "GLOB", "",
     "Leave out the tables whose database.table matches", addItem<&Options::exclude>},
    {"catalog", "--catalog", Form::List, "PATH", "",
     "Definitions to look up but not convert; in the config, relative to it",
     addItem<&Options::catalog>},
    {"dws.server", "--server", Form::Text, "NAME", "",
     "DWS foreign server; otherwise obs_server or hdfs_server, by location",
     setText<&Options::server>},
    {"warehouse", "--warehouse", Form::Text, "URI", kDefaultWarehouse,
     "Where source tables without LOCATION live; unless it is given, migrate stages them",
     [](Config& c, String, String v) {
       c.options.warehouse = v;
       c.options.warehouseConfirmed = true;
     }},
    {"transfer-dir", "--transfer-dir", Form::Text, "URI", "/ddlport",
     "Root of export/SCHEMA/TABLE/ and stage/SCHEMA/TABLE/", setText<&Options::transferDir>},
    {"run-id", "--run-id", Form::Text, "ID", "",
     "Names a move that adds rows to those of earlier ones; in the lake, a partition",
     setText<&Options::runId>},
    {"work-schema", "--work-schema", Form::Text, "NAME", "ddlport",
     "The DWS schema and lake database for a kit's ledger and its own tables",
     setText<&Options::workSchema>},
    {"database", "--database", Form::Text, "NAME", "", "The database of tables that name none",
     setText<&Options::database>},
    {"default-format", "--default-format", Form::Text, kFormats, "",
     "Of a source table that states none; otherwise text in Hive and parquet in Spark",
     [](Config& c, String, String v) {
       c.options.defaultFormat = choose<DefaultFormat>(cat("engine|", kFormats), v);
     }},
    {"time-zone", "--time-zone", Form::Text, "ZONE", "UTC",
     "Of the lake's wall-clock timestamps, by name", setText<&Options::timeZone>},
    {"locations", "--map-location", Form::Pairs, "OLD=NEW", "",
     "Move locations; the longest prefix of whole path segments wins",
     addPair<&Options::locations>},
    {"schemas", "--map-schema", Form::Pairs, "OLD=NEW", "",
     "Rename a database; OLD may be CATALOG.DB", addPair<&Options::schemas>},
    {"variables", "-d,--define", Form::Pairs, "NAME=VALUE", "",
     "Value of ${NAME} and the other placeholders",
     [](Config& c, String name,
        String
            v) { c.options.variables[name.starts_with("hivevar:") ? name.substr(8) : name] = v; }},
    {"dws.version", "--dws-version", Form::Text, "VERSION", "latest",
     "Release of DWS, as source or target",
     [](Config& c, String, String v) { c.options.dwsVersion = dwsVersion(v); }},
    {"dws.mode", "--dws-mode", Form::Text, "ora|td|mysql", "ora",
     "Compatibility mode of the DWS database, as source or target",
     [](Config& c, String, String v) { c.options.dwsMode = choose<DwsMode>("ora|td|mysql", v); }},
    {"hive.version", "--hive-version", Form::Text, "2|3|4", "3", "Syntax of Hive output",
     [](Config& c, String, String v) { c.options.hiveVersion = v[0] - '0'; }},
    {"spark.version", "--spark-version", Form::Text, "3.5|4", "3.5", "Syntax of Spark output",
     [](Config& c, String, String v) { c.options.sparkVersion = v[0] - '0'; }},
    {"encoding", "--encoding", Form::Text, "NAME", "UTF-8",
     "Of input without a byte-order mark; output is UTF-8", setText<&Options::encoding>},
    {"annotate", "--annotate", Form::Switch, "", "",
     "Repeat each diagnostic as a comment in the SQL", setSwitch<&Options::annotate>},
    {"strict", "--strict", Form::Switch, "", "", "Exit with 1 after a warning too",
     [](Config& c, String, String v) { c.strict = v == "true"; }},
    {"dws.json-columns", "", Form::Switch, "", "",
     "DWS reads ARRAY, MAP and STRUCT in ORC and Parquet as JSON (newest releases only)",
     setSwitch<&Options::jsonColumns>},
    {"bytes-per-char", "", Form::Number, "1 to 4", "4",
     "What a length is multiplied by for a target that counts bytes",
     [](Config& c, String, String v) { c.options.bytesPerChar = numberIn(v, 1, 4); }},
    {"sas.string-length", "", Form::Number, "1 to 32767", "32767",
     "Bytes that SAS gives a column without a length",
     [](Config& c, String, String v) { c.options.sasStringLength = numberIn(v, 1, 32767); }},
    {"servers", "", Form::Pairs, "NAME=ROOT", "",
     "The store behind each DWS server: obs:// or hdfs://host:port", addServer},
    {"types", "", Form::Pairs, "SOURCE=TARGET", "",
     "Target type for a source type. A source type that needs a length matches all lengths if it "
     "gives none",
     addPair<&Options::types>},
    {"diagnostics.allow", "", Form::List, "CODE", "",
     "Warnings and notes to silence, by code or name",
     [](Config& c, String, String v) { addCode(c.options.diagnostics.allow, v); }},
    {"diagnostics.deny", "", Form::List, "CODE", "", "Warnings and notes to make errors",
     [](Config& c, String, String v) { addCode(c.options.diagnostics.deny, v); }},
});

}  // namespace

std::span<const Setting> settings() { return kSettings; }

void applySetting(const Setting& setting, Config& config, const std::string& name,
                  const std::string& value) {
  const std::vector<Text> choices = split(setting.value, '|');
  if (choices.size() > 1 && std::ranges::find(choices, lower(value)) == choices.end()) {
    const Text meant = nearestWord(value, choices);
    throw Error(cat("expected one of ", join(choices, ", "),
                    meant.empty() ? "" : cat("; did you mean `", meant, "`?")));
  }
  if (findInvalidUtf8(name) != Text::npos || findInvalidUtf8(value) != Text::npos)
    throw Error("expected UTF-8 text");
  if (setting.form == Form::Pairs && name.empty()) throw Error(cat("expected ", setting.value));
  setting.apply(config, name, value);
}

}  // namespace ddlport
