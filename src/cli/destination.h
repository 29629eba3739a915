// Where output goes: stdout, one file or a tree of files; or, under --check, nowhere.
#pragma once

#include <set>

#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/renderer.h"

namespace ddlport::cli {

class Destination {
 public:
  /// Throws `Error`, before anything is written, if an output is an input or two have one name.
  Destination(const Request& request, const Inputs& inputs, const Options& options,
              Renderer& renderer);

  void begin(size_t input);
  void write(Text text);
  void end();

  void writeFile(const std::filesystem::path& path, std::span<const std::string> pieces);
  /// Removes, or under --check reports, the scripts of an earlier kit that this one lacks.
  void sweepKit();
  void finish();

  size_t stale = 0;  ///< outputs that --check found wrong

 private:
  [[nodiscard]] std::filesystem::path mirrored(size_t input) const;
  void refuseInput(const std::filesystem::path& path);
  void open(const std::filesystem::path& path);
  void close();
  void reportStale(const std::filesystem::path& path, Text why);

  const Request& request_;
  const Inputs& inputs_;
  Dialect target_;
  Renderer& renderer_;
  bool mirrors_;
  Writer stdout_;
  std::optional<AtomicFile> file_;
  std::filesystem::path path_;  ///< of the output that is open
  std::string compared_;
  std::set<std::string> outputs_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> inputFiles_;
};

}  // namespace ddlport::cli
