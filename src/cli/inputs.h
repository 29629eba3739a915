// Finds the files that a command names, and the config that goes with them.
#pragma once

#include <filesystem>
#include <memory>

#include "cli/command_line.h"
#include "ddlport/ddlport.h"

namespace ddlport::cli {

class Inputs {
 public:
  explicit Inputs(const Request& request);

  /// The input's path below a folder that mirrors the input tree.
  [[nodiscard]] Text relativeName(size_t index) const {
    return Text(list[index].name).substr(rootLengths_[index]);
  }

  std::vector<Input> list;
  bool hasFolder = false;
  /// Empty if there is none. Throws `Error` if the inputs have different ones.
  [[nodiscard]] std::filesystem::path nearestConfig() const;

 private:
  void addFolder(const std::string& folder, const Request& request);
  void addStream(const std::string& name, int descriptor);

  std::vector<std::uint16_t> rootLengths_;
  std::vector<std::filesystem::path> folders_;  ///< from which a config is looked for
  std::vector<std::shared_ptr<void>> streams_;
};

bool isSqlFile(Text name);

/// The config file, if any, with the flags on top.
Config configure(const Request& request, const std::filesystem::path& nearest);

}  // namespace ddlport::cli
