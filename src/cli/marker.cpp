#include "cli/marker.h"

#include <algorithm>
#include <fstream>

#include "cli/output.h"

namespace ddlport::cli {

namespace fs = std::filesystem;

bool hasMarker(const fs::path& folder) { return fs::is_regular_file(folder / kMarkerName); }

FileNames markedFiles(const fs::path& folder) {
  FileNames files;
  std::ifstream marker(folder / kMarkerName);
  for (std::string line; std::getline(marker, line);) {
    const Text name = trim(line);
    if (!name.empty() && !name.starts_with('#')) files.emplace(name);
  }
  return files;
}

std::string markerText(const FileNames& files) {
  std::string text = "# ddlport writes this folder, and replaces its own files here.\n";
  for (const std::string& name : files) append(text, name, '\n');
  return text;
}

bool isEmptyOrAbsent(const fs::path& folder) {
  if (!fs::exists(folder)) return true;
  return std::ranges::all_of(fs::directory_iterator(folder), [](const fs::directory_entry& entry) {
    return entry.path().filename().native().starts_with(kUnfinishedPrefix);
  });
}

}  // namespace ddlport::cli
