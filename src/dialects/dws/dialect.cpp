#include "dialects/dws/dws.h"
#include "dialects/dws/user_types.h"
#include "passes/passes.h"

namespace ddlport {

const DialectInfo& dwsDialect() {
  static constexpr std::array<Pass, 4> kReading{dws::resolveStorage, dws::validate,
                                                dws::validatePartitions, dws::validateFeatures};
  static constexpr std::array<Pass, 7> kWriting{
      dws::chooseKind,   mapTypes, dws::mapLayout,   dws::mapConstraints,
      dws::spellForeign, fitNames, dws::mapUserTypes};
  static const DialectInfo kInfo{.title = "DWS",
                                 .syntax = &dws::syntax(),
                                 .reading = kReading,
                                 .writing = kWriting,
                                 .writeSchema = dws::writeSchema,
                                 .typeRules = dws::typeRules(),
                                 .names = {.longestName = 63,
                                           .longestSchema = 63,
                                           .countsBytes = true,
                                           .tellsCaseApart = true,
                                           .systemColumns = dws::kSystemColumns,
                                           .refusedSchemaPrefix = "pg_"},
                                 .printer = &dws::printer()};
  return kInfo;
}

}  // namespace ddlport
