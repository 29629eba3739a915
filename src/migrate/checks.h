// Queries that print the same lines in the lake and in DWS if the copy is right.
#pragma once

#include "migrate/table_scripts.h"

namespace ddlport::kit {

/// One column, as both sides see it.
struct CheckedColumn {
  Text name;
  std::string inLake;
  std::string inDws;
  const Type* lakeType;
  const Type* dwsType;
};

struct CheckedTable {
  TableName inLake;
  TableName inDws;
  std::vector<CheckedColumn> columns;
  /// What selects this run's rows in the lake; empty if the table has no others.
  std::string runFilter;
};

void appendChecks(TableScripts& scripts, const CheckedTable& table, const Lowering& job);

}  // namespace ddlport::kit
