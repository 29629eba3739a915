// Makes a plan for one target out of a table's definition.
#pragma once

#include "analysis/analysis.h"
#include "dialect/file_engines.h"

namespace ddlport {

/// What a table is to become.
struct LoweringRequest {
  Dialect to;
  TableKind as;
  Mapping mapping;
  /// Rows only pass through the table, so the configured types and layout are not meant for it.
  bool isTransferTable = false;
  /// Its files are yet to be written, under whatever names the columns get.
  bool writesNewFiles = false;
  /// It writes, or reads, an export. A target's passes may also decide so.
  bool isExport = false;
};

/// What the options and the table's rule ask for. The run must have a target.
LoweringRequest configuredRequest(const TableContext& context);

/// The lowering of one table, as its passes see it.
struct Lowering : TableContext, LoweringRequest {
  Reporter& report;
  Dialect from;

  // What the source's `handOver` says.
  Dialect typesFrom = from;  ///< whose types the columns have
  std::uint32_t fileWriter = writer::Nobody;

  // What earlier passes tell later ones.
  bool filesLeft = false;  ///< the source is external, and the target is not
  bool formatChanged = false;
  std::uint32_t facts = 0;  ///< for the type table, beside those that any table has
  FileAccess access;

  [[nodiscard]] const Engine& source() const { return settings.engineOf(from); }
  [[nodiscard]] const Engine& target() const { return settings.engineOf(to); }
  [[nodiscard]] bool staysInDialect() const { return from == to && !isExport; }
  [[nodiscard]] bool writesExport() const { return isExport && target().semantics.writesExports; }
  /// One of `reader`.
  [[nodiscard]] std::uint32_t fileReader() const { return target().asTarget.readerOf(options); }

  /// The source engine would not take this, and the caller is about to mend it.
  void invalid(Span span, Text why) const {
    report(diag::SourceInvalid, span, source().title(), why);
  }

  /// The target stays over the files, but reads some values or contents in another way.
  void noteDifference(Span span, Text why) {
    access.differences.push_back({why, span});
    report(diag::RowsMayDiffer, span, why);
  }
};

/// Reports nothing: what there is to say is among the plan's losses.
TablePlan lower(const TableDefinition& source, const TableContext& context,
                const LoweringRequest& request);

}  // namespace ddlport
