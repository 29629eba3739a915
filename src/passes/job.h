// One table's conversion: what the passes are asked for, and what they can ask.
#pragma once

#include <optional>
#include <string>

#include "dialects/dialect.h"
#include "passes/settings.h"

namespace ddlport {

/// What the other statements and inputs of the run say.
class Surroundings {
 public:
  virtual ~Surroundings() = default;
  /// See `Server::root`; nothing if no input defines the server.
  virtual std::optional<std::string> serverRoot(Text name) = 0;
  /// Empty unless an input gives the database a LOCATION.
  virtual std::string schemaLocation(Text schema) = 0;
  /// The name of a table whose folder overlaps this one below --transfer-dir, or empty.
  virtual std::string tableOverlapping(Text folder) = 0;
  virtual bool declaresType(Text name) = 0;
};

struct Job {
  const Settings& settings;
  const TableRule& rule;
  Surroundings& surroundings;
  Arena& arena;
  Reporter& report;
  Dialect from;
  Dialect to;  ///< `from` when there is no target
  TableKind as;
  Mapping mapping;
  const Options& options = settings.options;
  /// The table is one of `migrate`'s aids: configured types and layout are not meant for it.
  bool aid = false;
  /// The files are yet to be written, under whatever names the columns get.
  bool namesAreFree = false;

  // Set by the passes.
  TableName sourceName;
  bool exports = false;    ///< the table writes, or reads, DWS's export
  bool filesLeft = false;  ///< the source is external, and the target is not
  bool formatChanged = false;
  std::uint32_t facts = 0;  ///< those that the target's own passes add
  Text unmappedLocation;    ///< of the table's files, before --map-location
  Text serverRoot;          ///< the store that a DWS foreign table's server must reach

  [[nodiscard]] const DialectInfo& source() const { return dialectInfo(from); }
  [[nodiscard]] const DialectInfo& target() const { return dialectInfo(to); }
  [[nodiscard]] bool same() const { return from == to && !exports; }

  /// The source engine would not take this, and the caller is about to mend it.
  void invalid(Span span, Text why) const {
    report(Code::SourceInvalid, span, source().title, why);
  }
  /// The same, where the conversion is not affected; only `check` without a target reports it.
  void refuse(Span span, Text why) const {
    if (!options.to) invalid(span, why);
  }
};

}  // namespace ddlport
