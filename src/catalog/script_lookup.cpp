#include "catalog/script_lookup.h"

namespace ddlport {

std::optional<std::string> ScriptLookup::lookUp(Declarations::ByName Declarations::* list,
                                                Text name) {
  const std::string key = lower(name);
  const bool isOwn = (script_.declarations.*list).contains(key);
  const Declarations::ByName& known =
      isOwn ? script_.declarations.*list : catalog_.declarations().*list;
  const auto found = known.find(key);
  if (found == known.end()) return std::nullopt;
  return found->second;
}

bool ScriptLookup::declaresType(Text name) {
  const bool quoted = name.size() > 1 && name.starts_with('"') && name.ends_with('"');
  const std::string key = lower(quoted ? name.substr(1, name.size() - 2) : name);
  return script_.declarations.types.contains(key) || catalog_.declarations().types.contains(key);
}

}  // namespace ddlport
