// What all the inputs of a run say together. Most runs never ask, so nothing is read ahead.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "catalog/script.h"
#include "passes/job.h"

namespace ddlport {

class Catalog {
 public:
  /// Where a table is defined, at the end of an input.
  struct Place {
    std::uint32_t input = 0;
    Script::Index statement = 0;
    std::uint32_t count = 0;  ///< of inputs that define it; this place is in the last
  };

  Catalog(std::span<const Input> inputs, const Settings& settings)
      : inputs(inputs), settings(settings) {}

  /// Reads an input again, or has it at hand still.
  std::shared_ptr<const Script> script(size_t input);
  /// Lets `script` find an input that is being converted, for as long as it is.
  void share(size_t input, const std::shared_ptr<const Script>& script);

  /// `count` is 0 if no input defines it, or if there is only one input.
  Place find(std::uint64_t key);
  /// Empty if there is only one input.
  const Declarations& declarations();
  std::string tableOverlapping(Text folder);

  const std::span<const Input> inputs;
  const Settings& settings;

 private:
  void index();
  void findFolders();

  std::once_flag indexed_;
  std::unordered_map<std::uint64_t, Place> tables_;
  Declarations declarations_;
  std::once_flag foldersFound_;
  std::vector<std::pair<std::string, std::string>>
      folders_;  ///< location and owner, near --transfer-dir

  std::mutex mutex_;
  std::pair<size_t, std::weak_ptr<const Script>> shared_;
  std::map<size_t, std::shared_ptr<const Script>> recent_;
  size_t recentBytes_ = 0;
};

/// Answers the passes from one script first, and from the other inputs where that is silent.
class ScriptSurroundings final : public Surroundings {
 public:
  ScriptSurroundings(const Script& script, Catalog& catalog) : script_(script), catalog_(catalog) {}

  std::optional<std::string> serverRoot(Text name) override {
    return lookUp(&Declarations::serverRoots, name);
  }
  std::string schemaLocation(Text schema) override {
    return lookUp(&Declarations::schemaLocations, schema).value_or("");
  }
  std::string tableOverlapping(Text folder) override { return catalog_.tableOverlapping(folder); }
  bool declaresType(Text name) override;
  bool definesTable(std::uint64_t key) override {
    return !script_.history(key).empty() || catalog_.find(key).count > 0;
  }

 private:
  std::optional<std::string> lookUp(decltype(Declarations::serverRoots) Declarations::* map,
                                    Text name);

  const Script& script_;
  Catalog& catalog_;
};

}  // namespace ddlport
