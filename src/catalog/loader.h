// Puts a table together from its CREATE, the tables that it is LIKE, and its later changes.
#pragma once

#include "catalog/catalog.h"

namespace ddlport {

class Loader {
 public:
  /// A folded statement that could not be read, which costs only itself.
  struct Casualty {
    Script::Index statement;
    std::vector<Finding> findings;
  };

  Loader(Catalog& catalog, Parser& parser, Arena& arena)
      : catalog_(catalog), parser_(parser), arena_(arena) {}

  /// Nothing if the CREATE cannot be read. Folds the statements before `until`.
  std::optional<Table> load(const std::shared_ptr<const Script>& script, Script::Index definition,
                            Reporter& report, Script::Index until = Script::kNone);

  /// Parses a statement, once its bytes are known to be text.
  Parsed parse(const Script& script, Script::Index statement, Reporter& report,
               Text* remarks = nullptr);

  std::vector<Casualty> casualties;
  /// Other inputs whose text the loaded tables point into.
  std::vector<std::shared_ptr<const Script>> borrowed;

 private:
  void expandLikes(const std::shared_ptr<const Script>& script, Script::Index definition,
                   Table& table, Reporter& report);
  void foldChanges(const Script& script, Script::Index definition, Script::Index until,
                   Table& table, Reporter& report);

  Catalog& catalog_;
  Parser& parser_;
  Arena& arena_;
  size_t depth_ = 0;
  size_t copies_ = 0;
};

/// Reports the first byte of the statement, comments included, that is not text; false if so.
bool checkEncoding(const Script& script, const Statement& statement, Reporter& report);

}  // namespace ddlport
