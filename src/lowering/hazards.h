// Where one engine is known to misread another's files. docs/in-place.md has the evidence.
#pragma once

#include "lowering/lowering.h"

namespace ddlport {

/// The first column or setting whose ordinary values the target misreads.
Obstacle findMisreading(const TablePlan& table, const Lowering& job);
/// Notes what the target misreads for some values or file contents only.
void noteDifferences(const TablePlan& table, Lowering& job);

/// Whether the table names a codec that the target can neither read nor write.
bool lacksCodec(const Files& files, const Lowering& job);

}  // namespace ddlport
