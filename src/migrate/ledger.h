// The table in DWS that records which rows were moved, and the statements that move rows through
// it. docs/kits.md describes its format.
#pragma once

#include "lowering/lowering.h"

namespace ddlport::kit {

/// The run id in the ledger of a kit that has none.
inline constexpr Text kDefaultRun = "default";

/// Creates the ledger if it is new, and then takes over the rows of format 1.
std::string ledgerDefinition(const Options& options);
std::string ledgerName(const Options& options);

/// One INSERT ... SELECT between a DWS table and a foreign table over files.
struct Move {
  TableName table;  ///< the DWS table: a load's target, or an export's source
  TableName lakeTable;
  Text folder;
  /// The `table_name` that this move has in a ledger of format 1.
  std::string nameInFormat1;
  /// Whether format 1 wrote an export to another folder than this one.
  bool folderDiffersFromFormat1 = false;

  /// The column whose values are the slices; empty if the table is one slice.
  Name sliceKey;
  /// The slice that a row belongs to, as DWS SQL; see `sliceOf`.
  std::string slice;
  /// What to select the slices from.
  std::string sliceSource;
  /// The statement up to its WHERE.
  std::string insert;
};

/// The name of the slice that holds rows with this value, whatever the session's settings.
std::string sliceOf(Text expression, const Type& type);

/// Loads the slices that the ledger lacks, in one transaction that starts with `firstStatement`.
/// It fails if the target has rows of one of them.
void appendLoad(std::string& out, const Move& move, Text firstStatement, const Lowering& job);
/// Exports the slices that the ledger lacks. It fails if another run has some of the rows, or if
/// an earlier attempt may have left files.
void appendExport(std::string& out, const Move& move, const Lowering& job);

}  // namespace ddlport::kit
