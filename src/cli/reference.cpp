// types, explain, and the reference pages, all from the data that a run uses.
#include <algorithm>

#include "cli/commands.h"
#include "cli/inputs.h"

namespace ddlport::cli {
namespace {

using Row = std::vector<std::string>;

constexpr Text kGenerated = "<!-- Made by `make docs` from the program's own data. -->\n";

std::string formatRows(const std::vector<Row>& rows, bool markdown) {
  std::vector<size_t> widths(rows[0].size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], countCharacters(row[i]));
  }
  std::string out;
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      append(out, markdown ? "| " : "", row[i],
             markdown ? " " : std::string(widths[i] - countCharacters(row[i]) + 2, ' '));
    }
    out.resize(out.find_last_not_of(' ') + 1);
    out.append(markdown ? " |\n" : "\n");
    for (size_t i = 0; markdown && &row == rows.data() && i < row.size(); ++i)
      out.append(i + 1 < row.size() ? "|---" : "|---|\n");
  }
  return out;
}

std::string code(Text text) {
  return text.empty() ? "" : cat('`', join(split(text, '|'), "\\|"), '`');
}

std::string commandLinePage() {
  std::string out = cat(kGenerated, "# Command line\n\n", kExitStatus,
                        "\n\nA PATH is a file, a folder or `-` for stdin. Of a folder, the `.sql`, "
                        "`.hql`, `.q`, `.ddl` and `.sas` files are read, recursively and in "
                        "sorted order; hidden ones and the output folder are not. `--out` is a "
                        "folder if it is one already, ends in `/`, or has no extension while "
                        "there are several inputs. Mirrored files keep their names, but take the "
                        "extension of a SAS or JSON target. Colour is off if `NO_COLOR` is set.\n");
  std::vector<Row> rows{{"Option", "Value", "Default", "Meaning", "Commands"}};
  for (const Command& command : commands()) {
    append(out, "\n## ", command.name, "\n\n`ddlport ", command.name,
           command.arguments.empty() ? "" : " ", command.arguments, "`\n\n", command.summary,
           ".\n\n```text\n", command.examples, "\n```\n");
    for (const Option& option : optionsOf(command)) {
      const bool repeats = option.setting != nullptr && option.setting->form >= Setting::Form::List;
      const Row row{code(join(split(option.flags, ','), ", ")), code(option.value),
                    code(option.initial), cat(option.help, repeats ? "; repeatable" : ""),
                    join(split(option.commands, ' '), ", ")};
      if (std::ranges::find(rows, row) == rows.end()) rows.push_back(row);
    }
  }
  return cat(out, "\n## Options\n\n", formatRows(rows, true));
}

std::string configPage() {
  constexpr std::array<Text, 5> kForms{"", "", "true or false", "list of ", "table of "};
  std::vector<Row> keys{{"Key", "Value", "Default", "Flag", "Meaning"}};
  for (const Setting& setting : settings()) {
    keys.push_back({code(setting.key),
                    cat(kForms[static_cast<size_t>(setting.form)], code(setting.value)),
                    code(setting.initial), code(setting.flag.substr(setting.flag.find(',') + 1)),
                    std::string(setting.help)});
  }
  const auto listed = [](std::span<const TableKey> entryKeys) {
    std::vector<Row> rows{{"Key", "Example", "Meaning"}};
    for (const TableKey& key : entryKeys)
      rows.push_back({code(key.key), code(key.example), std::string(key.help)});
    return formatRows(rows, true);
  };
  return cat(
      kGenerated,
      "# ddlport.toml\n\n"
      "A run uses the file nearest to its inputs, looking upwards, or else nearest to the "
      "current folder. Inputs with different ones are an error. "
      "Flags beat the file, which beats the defaults. An unknown key is an error. "
      "[ddlport.schema.json](../ddlport.schema.json) is its JSON Schema.\n\n"
      "## Settings\n\n",
      formatRows(keys, true),
      "\n## Tables\n\n"
      "Each `[tables.\"PATTERN\"]` applies to the source tables whose `database.table` "
      "matches, without regard to case. `*` and `?` are wildcards, "
      "and a pattern without a dot matches the table's name alone. Later entries win key by "
      "key, and one that matches nothing is a warning.\n\n",
      listed(tableKeys()),
      "\n## Files\n\n"
      "Each `[files.\"PATTERN\"]` applies to the inputs whose path, from the config's folder, "
      "matches without regard to case. `*` and `?` stay within a name, and `**` stands for "
      "any folders. A pattern without a `/` matches a name at any depth, and one that "
      "matches a folder holds for all below it. These entries beat `--from` and "
      "`--encoding`, and later ones win key by key.\n\n",
      listed(fileKeys()));
}

std::string typesPage() {
  using enum Dialect;
  std::string out =
      cat(kGenerated,
          "# Type tables\n\n"
          "These are the safe mapping under default settings. The first row that fits wins. "
          "`ddlport types` prints the table for any pair, mapping, mode and version.\n");
  for (const auto& [from, to] : {std::pair(Hive, Dws),
                                 {Spark, Dws},
                                 {Dws, Hive},
                                 {Dws, Spark},
                                 {Hive, Spark},
                                 {Spark, Hive},
                                 {Spark, Sas},
                                 {Dws, Sas},
                                 {Sas, Spark},
                                 {Sas, Dws}}) {
    append(out, "\n## ", dialectName(from), " to ", dialectName(to), "\n\n",
           formatTypeTable({.from = from, .to = to}, true));
  }
  return out;
}

std::string diagnosticsPage() {
  std::string out =
      cat(kGenerated,
          "# Diagnostics\n\n"
          "An **error** means that a statement was not converted, a **warning** that something was "
          "dropped or that values or behaviour may change, "
          "and a **note** that a safe choice is worth knowing. Codes and names are stable.\n");
  std::vector<const DiagnosticKind*> kinds;
  for (const DiagnosticKind& kind : diagnosticKinds()) kinds.push_back(&kind);
  std::ranges::sort(kinds, {}, &DiagnosticKind::code);
  for (const DiagnosticKind* kind : kinds) append(out, "\n## ", describe(*kind));
  return out;
}

}  // namespace

std::string formatTypeTable(const Options& options, bool markdown) {
  std::vector<Row> rows{{"Source", "Target", "Where", "Code", "Why"}};
  for (const TypeRow& row : typeTable(options)) {
    rows.push_back({markdown ? code(row.source) : row.source,
                    markdown ? code(row.target) : row.target, std::string(row.when),
                    row.diagnostic != nullptr ? std::string(row.diagnostic->code) : "",
                    std::string(row.reason)});
  }
  return formatRows(rows, markdown);
}

std::string describe(const DiagnosticKind& kind) {
  std::string out = cat(kind.code, ' ', kind.name, " (", severityName(kind.severity),
                        kind.oncePerRun ? ", once a run" : "", ")\n\n", kind.cause,
                        "\n\nRemedy: ", kind.remedy, "\n\nExample: `ddlport ", kind.exampleCommand,
                        '`', kind.example.empty() ? "\n" : " on\n\n");
  for (const Text line : split(kind.example, '\n')) append(out, "    ", line, '\n');
  if (!kind.exampleConfig.empty()) out.append("\nwith this in ddlport.toml:\n\n");
  for (const Text line : split(kind.exampleConfig, '\n')) append(out, "    ", line, '\n');
  return out;
}

int printTypes(const Request& request) {
  print(formatTypeTable(configure(request, findConfig(".").value_or("")).options, false));
  return 0;
}

int explain(const Request& request) {
  std::vector<Row> rows;
  std::vector<Text> names;
  for (const DiagnosticKind& kind : diagnosticKinds()) {
    rows.push_back(
        {std::string(kind.code), std::string(severityName(kind.severity)), std::string(kind.name)});
    names.push_back(kind.name);
  }
  std::ranges::sort(rows);
  if (request.arguments.empty()) print(formatRows(rows, false));
  for (const std::string& wanted : request.arguments) {
    const DiagnosticKind* kind = findDiagnosticKind(wanted);
    const Text meant = nearestWord(wanted, names);
    if (kind == nullptr)
      throw Error(cat("no diagnostic is called `", wanted,
                      meant.empty() ? "`; `ddlport explain` lists them"
                                    : cat("`; did you mean `", meant, "`?")));
    print(describe(*kind));
  }
  return 0;
}

int generate(const Request& request) {
  const std::string what = request.arguments.size() == 1 ? request.arguments[0] : "";
  const std::string text = isOneOf(what, "bash zsh fish") ? completions(what)
                           : what == "man"                ? manPage()
                           : what == "schema"             ? configSchema()
                           : what == "command-line"       ? commandLinePage()
                           : what == "config"             ? configPage()
                           : what == "types"              ? typesPage()
                           : what == "diagnostics"        ? diagnosticsPage()
                                                          : "";
  if (text.empty())
    throw Error(cat("name one of ", join(split(commands().back().arguments, '|'), ", ")));
  print(text);
  return 0;
}

}  // namespace ddlport::cli
