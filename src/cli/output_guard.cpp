#include "cli/output_guard.h"

#include <sys/stat.h>

#include "cli/marker.h"

namespace ddlport::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseSecondOutput(const fs::path& path) {
  throw Error(cat("two outputs would be written to ", path.string()));
}

}  // namespace

const fs::path& OutputGuard::resolvedFolder(const fs::path& folder) {
  const auto [entry, isNew] = resolvedFolders_.try_emplace(folder);
  if (!isNew) return entry->second;
  entry->second = resolve(folder);
  for (fs::path above = entry->second; folders_.insert(above).second; above = above.parent_path()) {
    if (files_.contains(above)) refuseSecondOutput(above);
    if (fs::exists(above) && !fs::is_directory(above))
      throw Error(cat("cannot write in ", folder.string(), ": ", above.string(), " is a file"));
  }
  return entry->second;
}

void OutputGuard::claim(const fs::path& path) {
  fs::path file = resolvedFolder(path.parent_path()) / path.filename();
  struct stat status{};
  bool exists = lstat(file.c_str(), &status) == 0;
  if (exists && S_ISLNK(status.st_mode)) {
    exists = stat(file.c_str(), &status) == 0;
    file = resolve(file);
  }
  if (exists && S_ISDIR(status.st_mode))
    throw Error(cat("cannot write ", path.string(), ": it is a folder"));
  // A device or a pipe holds nothing that could be replaced.
  if (exists && !S_ISREG(status.st_mode)) return;

  if (exists) claimExisting(path, {status.st_dev, status.st_ino});
  const fs::path name = file.filename();
  if (name == kConfigName || name == kMarkerName)
    throw Error(cat("will not write ", path.string(), ": ddlport reads files of that name"));
  if (folders_.contains(file) || !files_.insert(file).second) refuseSecondOutput(path);
}

void OutputGuard::findInputFiles() {
  const auto add = [&](const fs::path& path) {
    if (const auto identity = identityOf(path)) inputFiles_.insert(*identity);
  };
  for (const std::string& name : inputs_.unconverted) add(name);
  for (const Input& input : inputs_.list) {
    // The name that --stdin-filename gives counts as an input too.
    add(input.name);
    if (input.text) add("/dev/stdin");
  }
}

void OutputGuard::claimExisting(const fs::path& path, FileIdentity identity) {
  if (inputFiles_.empty()) findInputFiles();
  if (inputFiles_.contains(identity))
    throw Error(cat("will not write over the input ", path.string()));
  if (!config_.empty() && identityOf(config_) == identity)
    throw Error(cat("will not write over the config ", path.string()));
  if (!existingOutputs_.insert(identity).second) refuseSecondOutput(path);
}

void OutputGuard::claimStream(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
    existingOutputs_.emplace(status.st_dev, status.st_ino);
}

}  // namespace ddlport::cli
