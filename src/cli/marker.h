// The hidden file that says that a folder is ddlport's to write in.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "base/text.h"

namespace ddlport::cli {

inline constexpr Text kMarkerName = ".ddlport";

/// The names of files in the marker's folder.
using FileNames = std::set<std::string>;

bool hasMarker(const std::filesystem::path& folder);
/// The files that the marker lists as ddlport's own.
FileNames markedFiles(const std::filesystem::path& folder);
/// The content of a marker that lists these files.
std::string markerText(const FileNames& files);

/// What a run that was killed left behind does not count.
bool isEmptyOrAbsent(const std::filesystem::path& folder);

}  // namespace ddlport::cli
