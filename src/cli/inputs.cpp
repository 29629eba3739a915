#include "cli/inputs.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>

#include "catalog/file_rules.h"
#include "cli/folder_scan.h"

namespace ddlport::cli {

namespace fs = std::filesystem;

namespace {

std::optional<FileIdentity> outputFolder(const Request& request) {
  return request.out.empty() ? std::nullopt : identityOf(resolve(request.out));
}

/// The list that a flag of the form `List` fills.
std::vector<std::string>& listOf(const Setting& setting, Options& options) {
  if (setting.key == "catalog") return options.catalog;
  return setting.key == "include" ? options.include : options.exclude;
}

}  // namespace

Inputs::Inputs(const Request& request) {
  for (const std::string& path :
       request.arguments.empty() ? std::vector<std::string>{"-"} : request.arguments) {
    std::error_code ignored;
    const fs::file_status status = path == "-" ? fs::file_status() : fs::status(path, ignored);
    if (fs::is_directory(status)) {
      addFolder(path, request);
      continue;
    }
    if (path == "-") {
      addStream(request.stdinName.empty() ? "<stdin>" : request.stdinName, STDIN_FILENO);
    } else if (fs::is_regular_file(status)) {
      list.push_back({path});
    } else {
      // A pipe can be read only once, and a missing file should stop the run before it writes.
      addStream(path, open(path.c_str(), O_RDONLY | O_CLOEXEC));
    }
    const fs::path folder = fs::path(list.back().name).parent_path();
    if (folders_.empty() || folders_.back() != folder) folders_.push_back(folder);
    rootLengths_.push_back(static_cast<std::uint16_t>(list.back().name.rfind('/') + 1));
  }
  if (!linked_.empty()) dropSecondNames();
}

void Inputs::dropSecondNames() {
  std::set<std::optional<FileIdentity>> seen;
  for (size_t i = 0; i < list.size(); ++i) {
    if (!linked_.contains(i)) seen.insert(identityOf(list[i].name));
  }
  dropIf([&](size_t i) {
    // A broken link stays, to be reported as an input that cannot be read.
    const auto identity = linked_.contains(i) ? identityOf(list[i].name) : std::nullopt;
    return identity && !seen.insert(identity).second;
  });
}

void Inputs::dropIf(const std::function<bool(size_t)>& isDropped) {
  std::vector<Input> kept;
  std::vector<std::uint16_t> keptLengths;
  for (size_t i = 0; i < list.size(); ++i) {
    if (isDropped(i)) {
      unconverted.push_back(list[i].name);
      continue;
    }
    kept.push_back(std::move(list[i]));
    keptLengths.push_back(rootLengths_[i]);
  }
  list = std::move(kept);
  rootLengths_ = std::move(keptLengths);
}

void Inputs::applyConfig(Options& options, const Request& request) {
  if (!options.files.empty()) {
    dropIf([&](size_t i) { return fileSettings(options, list[i].name).skip; });
  }
  if (options.catalog.empty()) return;
  // An input that is in the catalog too would have its changes applied twice.
  std::set<std::optional<FileIdentity>> seen;
  for (const Input& input : list) seen.insert(identityOf(input.name));
  std::vector<std::string> files;
  for (const std::string& path : options.catalog) {
    if (!fs::is_directory(path) && !fs::is_regular_file(path))
      throw Error(cat("the catalog ", path, " is no file or folder"));
    const std::vector<FolderScan::File> found = fs::is_directory(path)
                                                    ? scanFolder(path, outputFolder(request)).files
                                                    : std::vector<FolderScan::File>{{path}};
    for (const FolderScan::File& file : found) {
      if (seen.insert(identityOf(file.path)).second) files.push_back(file.path);
    }
  }
  unconverted.insert(unconverted.end(), files.begin(), files.end());
  options.catalog = std::move(files);
}

bool Inputs::covers(const fs::path& folder) const {
  return std::ranges::any_of(roots_, [&](const fs::path& root) { return isWithin(folder, root); });
}

void Inputs::addStream(const std::string& name, int descriptor) {
  // realloc moves a large block without copying it, so the input is in memory only once.
  auto block = std::make_shared<std::unique_ptr<char, decltype([](char* bytes) {
                                                  std::free(bytes);
                                                })>>();  // NOLINT(*-no-malloc)
  size_t size = 0;
  for (size_t capacity = 0;;) {
    if (size == capacity) {
      capacity = std::max(capacity * 2, size_t{1} << 18U);
      void* grown = std::realloc(block->get(), capacity);  // NOLINT(*-no-malloc)
      if (grown == nullptr) throw std::bad_alloc();
      std::ignore = block->release();
      block->reset(static_cast<char*>(grown));
    }
    const ssize_t got =
        descriptor < 0 ? -1 : read(descriptor, block->get() + size, capacity - size);
    if (got < 0)
      throw Error(cat("cannot read ", name, ": ", std::generic_category().message(errno)));
    if (got == 0) break;
    size += got;
  }
  if (descriptor != STDIN_FILENO) close(descriptor);
  list.push_back({name, Text(block->get(), size)});
  streams_.push_back(std::move(block));
}

void Inputs::addFolder(const std::string& folder, const Request& request) {
  hasFolder = true;
  folders_.emplace_back(folder);
  FolderScan scan = scanFolder(folder, outputFolder(request));
  if (scan.files.empty())
    throw Error(cat(folder, " holds no .sql, .hql, .q, .ddl or .sas file, and no notebook"));
  folders_.insert(folders_.end(), scan.configFolders.begin(), scan.configFolders.end());
  roots_.insert(roots_.end(), scan.roots.begin(), scan.roots.end());
  for (FolderScan::File& file : scan.files) {
    if (file.linked) linked_.insert(list.size());
    list.push_back({std::move(file.path)});
  }
  // Of several folders, each keeps its own name in the mirror.
  const Text root = Text(folder).substr(0, folder.find_last_not_of('/') + 1);
  const bool named = request.arguments.size() > 1 && !root.ends_with('.');
  rootLengths_.resize(list.size(),
                      static_cast<std::uint16_t>(named ? root.rfind('/') + 1
                                                       : (fs::path(folder) / "").native().size()));
}

fs::path Inputs::nearestConfig() const {
  std::set<fs::path> found;
  for (const fs::path& folder : folders_) {
    if (const auto config = findConfig(folder)) found.insert(*config);
  }
  if (found.size() > 1) {
    throw Error(cat("the inputs have different configs, ", fs::proximate(*found.begin()).string(),
                    " and ", fs::proximate(*found.rbegin()).string(),
                    "; convert them apart, or choose one with --config"));
  }
  return found.empty() ? findConfig(".").value_or("") : *found.begin();
}

Config configure(const Request& request, const fs::path& nearest) {
  Config config;
  if (!request.config.empty() || !nearest.empty())
    config = loadConfig(request.config.empty() ? fs::proximate(nearest) : fs::path(request.config));
  std::set<const Setting*> seen;
  for (const auto& [setting, given] : request.settings) {
    // A list on the command line replaces the config's.
    if (seen.insert(setting).second && setting->form == Setting::Form::List)
      listOf(*setting, config.options).clear();
    const size_t equals = setting->form == Setting::Form::Pairs ? given.find('=') : Text::npos;
    try {
      applySetting(*setting, config, equals == Text::npos ? "" : given.substr(0, equals),
                   given.substr(equals + 1));
    } catch (const Error& error) {
      throw Error(cat(setting->flag.substr(setting->flag.find(',') + 1), ": ", error.what()));
    }
  }
  if (!config.hasSource)
    throw Error("name the input's dialect with --from, or `from` in ddlport.toml");
  if (!config.options.to && request.command != "check")
    throw Error("name the output's dialect with --to, or `to` in ddlport.toml");
  return config;
}

}  // namespace ddlport::cli
