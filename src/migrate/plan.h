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
  void noteCopy(Text from, Text to) {
    if (from == to) return;
    copyFrom = from;
    copyTo = to;
  }

  std::array<std::string, kSteps> sql;
  std::string label;   ///< by which the checks are sorted
  std::string schema;  ///< of the target table, or of a CREATE DATABASE
  std::string schemaComment;
  std::string exportFolder;
  std::string copyFrom;  ///< a folder that must be copied first, and where to
  std::string copyTo;
  bool hasTimePartitions = false;  ///< the names of its partition folders hold a time of day
};

/// Both convert `table` into the final target table, and return the rest.
std::unique_ptr<Plan> planIntoDws(Table& table, Job& job);
std::unique_ptr<Plan> planOutOfDws(Table& table, Job& job);

}  // namespace ddlport::kit
