#include "lsp/document_config.h"

#include <thread>

#include "settings/file_rules.h"

namespace ddlport::lsp {
namespace {

/// An editor shares the machine, and waits for one file only.
constexpr unsigned kMostThreads = 4;

constexpr size_t kEscapeLength = Text("%2F").size();

/// The byte of the percent escape that the text starts with, if it does.
std::optional<char> escapedByte(Text text) {
  if (!text.starts_with('%') || text.size() < kEscapeLength) return std::nullopt;
  const char* end = text.data() + kEscapeLength;
  unsigned byte = 0;
  if (std::from_chars(text.data() + 1, end, byte, 16).ptr != end) return std::nullopt;
  return static_cast<char>(byte);
}

/// Empty for a document that is no file.
std::filesystem::path pathOf(Text uri) {
  constexpr Text kScheme = "file://";
  if (!uri.starts_with(kScheme)) return {};
  const size_t afterHost = std::min(uri.find('/', kScheme.size()), uri.size());
  std::string path;
  for (Text rest = uri.substr(afterHost); !rest.empty();) {
    const std::optional<char> escaped = escapedByte(rest);
    path.push_back(escaped.value_or(rest[0]));
    rest.remove_prefix(escaped ? kEscapeLength : 1);
  }
  return path;
}

/// The client's settings have the keys of ddlport.toml, apart from `tables` and `files`.
void applyClientSettings(const Json& given, Config& config) {
  if (!given.is_object()) return;
  for (const Setting& setting : settings()) {
    const Json::json_pointer pointer(cat('/', join(split(setting.key, '.'), "/")));
    if (!given.contains(pointer)) continue;
    const Json& value = given[pointer];
    const bool leftBlank = value.is_null() || value == "";
    if (leftBlank) continue;
    // A single value is its own only item.
    for (const auto& item : value.items()) {
      const std::string name = setting.form == Setting::Form::Pairs ? item.key() : "";
      const Json& each = item.value();
      applySetting(setting, config, name, each.is_string() ? each.get<std::string>() : each.dump());
    }
  }
}

}  // namespace

Config configFor(Text uri, const Json& clientSettings) {
  const std::filesystem::path path = pathOf(uri);
  const auto file = path.empty() ? std::nullopt : findConfig(path.parent_path());
  Config config = file ? loadConfig(*file) : Config{};
  if (!config.hasSource) applyClientSettings(clientSettings, config);
  return config;
}

std::optional<Options> optionsForDocument(Text uri, Options options) {
  const FileSettings own = fileSettings(options, pathOf(uri));
  if (own.skip) return std::nullopt;
  options.from = own.from;
  options.files.clear();
  // Each document is read on its own, as the editor has decoded it.
  options.catalog.clear();
  options.encoding = "UTF-8";
  options.reportUnusedRules = false;
  options.threads = std::min(std::thread::hardware_concurrency(), kMostThreads);
  return options;
}

}  // namespace ddlport::lsp
