// `migrate` moves each table as it is once all the inputs have run.
#pragma once

#include "driver/table_conversion.h"

namespace ddlport::kit {

/// Whether the table that this CREATE makes is there in the end. If so, it gains an error for each
/// doubt about its columns and files. If not, it is marked as skipped, or as not selected where
/// another CREATE stands for it.
bool checkFinalState(TableConversion& table, Worker& worker);

}  // namespace ddlport::kit
