// A kit's aids: the tables of its own through which rows pass. All are in the work schema.
#pragma once

#include "migrate/plan.h"

namespace ddlport::kit {

/// A name in the work schema that no other table, purpose or run has.
TableName aidName(const TableName& table, Text suffix, Dialect dialect, const Job& job);
/// The name that the dialect takes in place of this one.
Name fittedName(Text name, Dialect dialect, const Job& job);
/// Reports a source or target table that is in the work schema.
void refuseWorkSchema(const TableName& name, const Job& job);

/// A job for one of a table's aids, which reports to `report`.
Job aidJob(const Job& job, Dialect from, Dialect to, Reporter& report);
/// The table without what only the final one needs.
Table bareCopy(const Table& table);
/// Defines the foreign table afresh, which deletes no rows, and drops it in the clean-up.
void defineForeignAid(Plan& plan, const Table& aid, const Job& aidJob);

}  // namespace ddlport::kit
