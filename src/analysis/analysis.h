// Works out what a table's clauses mean in its own dialect, and whether the engine would take them.
#pragma once

#include <optional>
#include <string>

#include "settings/run_settings.h"

namespace ddlport {

/// What the other statements and inputs of the run say.
class CatalogLookup {
 public:
  virtual ~CatalogLookup() = default;
  /// See `CreateServer::root`; nothing if no input defines the server.
  virtual std::optional<std::string> serverRoot(Text name) = 0;
  /// Empty unless an input gives the database a LOCATION.
  virtual std::string schemaLocation(Text schema) = 0;
  /// The name of a table whose folder overlaps this one below --transfer-dir, or empty.
  virtual std::string tableOverlapping(Text folder) = 0;
  virtual bool declaresType(Text name) = 0;
};

/// What the passes over one table can ask, and where their text goes.
struct TableContext {
  const RunSettings& settings;
  const TableRule& rule;
  CatalogLookup& catalog;
  Arena& arena;
  const Options& options = settings.options;
};

/// The analysis of one table, as its passes see it.
struct Analysis : TableContext {
  Reporter& report;
  Dialect from;

  [[nodiscard]] const Engine& source() const { return settings.engineOf(from); }
  [[nodiscard]] bool isChecking() const { return settings.mode == Mode::Check; }

  /// The source engine would not take this, and the caller is about to mend it.
  void invalid(Span span, Text why) const {
    report(diag::SourceInvalid, span, source().title(), why);
  }
  /// The same, where a conversion is not affected; only `check` without a target reports it.
  void refuse(Span span, Text why) const {
    if (isChecking()) invalid(span, why);
  }
};

/// After an error in `report` the definition is not complete, unless the run only checks.
TableDefinition analyse(DeclaredTable declared, const TableContext& context, Reporter& report);

/// Where the table's files are, whatever else may be wrong with it; empty if it does not say.
Text locationOf(DeclaredTable declared, const TableContext& context);

}  // namespace ddlport
