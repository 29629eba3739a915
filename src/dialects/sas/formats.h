// SAS formats, and the SASFMT table properties that carry them in Hive and Spark.
#pragma once

#include "model/table.h"

namespace ddlport {
struct Job;
}

namespace ddlport::sas {

/// `[$]name[w].[d]`
struct FormatSpec {
  bool character = false;
  Text name;
  int width = -1;
  int decimals = 0;

  explicit FormatSpec(Text format);

  /// Date, Time or Timestamp by the whole name; else SasNumber.
  [[nodiscard]] TypeKind kind() const;
};

/// Moves each sound SASFMT property into its column's `format`.
void readSasfmt(Table& table, Job& job);
/// Writes the property for each text column that holds something else for SAS.
void writeSasfmt(Table& table, Job& job);

}  // namespace ddlport::sas
