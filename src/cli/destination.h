// Where output goes: stdout, one file, a tree of files or a kit; or, under --check, nowhere.
#pragma once

#include <set>

#include "cli/kit_folder.h"
#include "cli/output.h"
#include "cli/output_guard.h"
#include "cli/renderer.h"

namespace ddlport::cli {

class Destination {
 public:
  /// Throws `Error`, before anything is written, if an output would harm another file. `config` is
  /// the run's, or empty.
  Destination(const Request& request, const Inputs& inputs, const Options& options,
              const std::filesystem::path& config, Renderer& renderer);

  void begin(size_t input);
  void write(Text text);
  void end();

  /// Replaces the old kit or, under --check, compares the two.
  void writeKit(const std::vector<KitFile>& kit);
  void finish();

  size_t stale = 0;  ///< outputs that --check found wrong

 private:
  [[nodiscard]] std::filesystem::path mirrored(size_t input) const;
  /// Whether a file of this name could be an earlier run's output.
  [[nodiscard]] bool mayBeOutput(Text path) const;
  void prepareMirror();
  /// Reports the files in the mirror that no input gives.
  void reportOrphans();
  void open(const std::filesystem::path& path);
  void close();
  void reportStale(const std::filesystem::path& path, Text why);

  const Request& request_;
  const Inputs& inputs_;
  Text extension_;  ///< of the target's files; static text
  Renderer& renderer_;
  OutputGuard guard_;
  bool mirrors_;              ///< --out is a folder that gets one file for each input
  bool needsMarker_ = false;  ///< the mirror lies in an input folder, and has none yet
  std::optional<KitFolder> kitFolder_;
  Writer stdout_;
  std::optional<AtomicFile> file_;
  std::filesystem::path path_;  ///< of the output that is open
  std::string compared_;        ///< under --check, what would have been written to it
};

}  // namespace ddlport::cli
