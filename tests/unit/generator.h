// Seeded tables with awkward names, comments and types, as SQL of any dialect.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "ddlport/ddlport.h"

namespace ddlport::test {

struct MadeColumn {
  std::string name;
  std::string type;
  std::string comment;
};

struct MadeTable {
  std::string sql;
  std::vector<MadeColumn> columns;
};

/// Spells names and strings by the manuals' rules, without the product's printers.
class Generator {
 public:
  Generator(Dialect dialect, unsigned seed) : dialect_(dialect), random_(seed) {}

  MadeTable table(int number);

 private:
  size_t below(size_t limit) { return random_() % limit; }
  std::string pick(std::string_view choices);
  [[nodiscard]] std::string quoteName(const std::string& name) const;
  [[nodiscard]] std::string quoteString(const std::string& text) const;
  std::string clauses(const MadeTable& table, int number);

  Dialect dialect_;
  std::mt19937 random_;
};

}  // namespace ddlport::test
