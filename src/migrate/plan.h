// What `migrate` makes of one table: its part of each script.
#pragma once

#include <array>

#include "driver/batch.h"

namespace ddlport::kit {

/// In the order in which a kit has them. Each direction uses some.
enum class Step : std::uint8_t {
  HiveStage,
  SparkStage,
  Server,
  DwsTables,
  Load,
  Export,
  LakeTables,
  Repair,
  LakeCheck,
  DwsCheck,
  DwsCleanup,
  HiveCleanup,
  SparkCleanup,
};
inline constexpr size_t kSteps = static_cast<size_t>(Step::SparkCleanup) + 1;

struct Plan : Attachment {
  std::string& operator[](Step step) { return sql[static_cast<size_t>(step)]; }

  std::array<std::string, kSteps> sql;
  std::string label;   ///< by which the checks are sorted
  std::string schema;  ///< of the target table, or of a CREATE DATABASE
  std::string schemaComment;
  std::string exportFolder;
  std::string copyFrom;  ///< a folder that must be copied first, and where to
  std::string copyTo;
};

/// Both convert `table` into the final target table, and return the rest.
std::unique_ptr<Plan> planIntoDws(Table& table, Job& job);
std::unique_ptr<Plan> planOutOfDws(Table& table, Job& job);

// ---- Shared by both (statements.cpp).

inline constexpr Text kLedger = "ddlport_done";

Text spellName(Dialect dialect, const Name& name, const Job& job);
/// The name with a suffix, as short as the dialect needs it.
TableName aidName(const TableName& name, Text suffix, Dialect dialect, const Job& job);
void claimAid(Plan& plan, const TableName& aid, Dialect dialect, const Job& job);
/// A job for one of a table's aids, which reports to `report`.
Job aidJob(const Job& job, Dialect from, Dialect to, Reporter& report);
/// The table without what only the final one needs.
Table bareCopy(const Table& table);
/// Defines the foreign table afresh, which deletes no rows, and drops it in the clean-up.
void defineForeignAid(Plan& plan, const Table& aid, const Job& aidJob);
/// `expression` cast to the DWS type, but to no length, so that a long value fails and is not cut.
void appendCast(std::string& out, Text expression, const Type& type);
/// INSERT ... SELECT in one transaction with its row in the ledger.
void appendLedgeredInsert(std::string& out, const Table& into, Text expressions,
                          const TableName& from, Text where, const Job& job);

// ---- The checks (checks.cpp).

/// One column, as both sides see it.
struct Checked {
  Text name;
  Text inLake;
  Text inDws;
  const Type* lakeType;
  const Type* dwsType;
};

void appendChecks(Plan& plan, const TableName& lakeTable, const TableName& dwsTable,
                  std::span<const Checked> columns, const Job& job);

}  // namespace ddlport::kit
