// Answers the passes from one script first, and from the other inputs where that is silent.
#pragma once

#include "analysis/analysis.h"
#include "catalog/catalog.h"

namespace ddlport {

class ScriptLookup final : public CatalogLookup {
 public:
  ScriptLookup(const Script& script, Catalog& catalog) : script_(script), catalog_(catalog) {}

  std::optional<std::string> serverRoot(Text name) override {
    return lookUp(&Declarations::serverRoots, name);
  }
  std::string schemaLocation(Text schema) override {
    return lookUp(&Declarations::schemaLocations, schema).value_or("");
  }
  std::string tableOverlapping(Text folder) override { return catalog_.tableOverlapping(folder); }
  bool declaresType(Text name) override;

 private:
  std::optional<std::string> lookUp(Declarations::ByName Declarations::* list, Text name);

  const Script& script_;
  Catalog& catalog_;
};

}  // namespace ddlport
