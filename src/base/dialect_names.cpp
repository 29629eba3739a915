// The dialects as users name them.
#include <vector>

#include "base/text.h"
#include "ddlport/options.h"

namespace ddlport {

std::string_view dialectName(Dialect dialect) {
  switch (dialect) {
    case Dialect::Hive:
      return "hive";
    case Dialect::Spark:
      return "spark";
    case Dialect::Dws:
      return "dws";
    case Dialect::Sas:
      return "sas";
    case Dialect::Json:
      return "json";
  }
  return {};
}

std::string_view fileExtension(Dialect dialect) {
  switch (dialect) {
    case Dialect::Sas:
      return ".sas";
    case Dialect::Json:
      return ".json";
    case Dialect::Hive:
    case Dialect::Spark:
    case Dialect::Dws:
      break;
  }
  return ".sql";
}

std::span<const Dialect> targetDialects() {
  // Only the values of the enum have a name, so a new one cannot be missed here.
  static const std::vector<Dialect> kAll = [] {
    std::vector<Dialect> all;
    while (!dialectName(static_cast<Dialect>(all.size())).empty())
      all.push_back(static_cast<Dialect>(all.size()));
    return all;
  }();
  return kAll;
}

std::span<const Dialect> sourceDialects() {
  static const std::vector<Dialect> kSources = [] {
    std::vector<Dialect> sources(targetDialects().begin(), targetDialects().end());
    std::erase(sources, Dialect::Json);
    return sources;
  }();
  return kSources;
}

std::optional<Dialect> dialectNamed(std::string_view name) {
  for (const Dialect dialect : targetDialects()) {
    if (sameWord(dialectName(dialect), name)) return dialect;
  }
  return std::nullopt;
}

}  // namespace ddlport
