// `migrate` moves each table as it is once all the inputs have run.
#pragma once

#include "catalog/loader.h"

namespace ddlport {

/// Whether the table that this CREATE makes is there in the end. If not, `report` is left with the
/// reason alone, or with nothing where another CREATE stands for it. If so, it gains an error for
/// each doubt about the table's columns and files.
bool checkFinalState(const Table& table, Script::Index definition,
                     std::span<const Loader::LostChange> lost, const Script& script,
                     Catalog& catalog, Reporter& report);

}  // namespace ddlport
