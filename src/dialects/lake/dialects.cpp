#include "dialects/lake/lake.h"
#include "passes/passes.h"

namespace ddlport {
namespace {

constexpr std::array<Pass, 4> kReading{lake::resolveStorage, lake::resolveColumns, lake::validate,
                                       lake::validateConstraints};
constexpr std::array<Pass, 9> kWriting{
    lake::chooseKind,   lake::chooseFormat, mapTypes, lake::mapLayout,    lake::mapConstraints,
    lake::spellStorage, lake::matchReader,  fitNames, lake::mapProperties};

}  // namespace

const DialectInfo& hiveDialect() {
  static const DialectInfo kInfo{.title = "Hive",
                                 .syntax = &lake::hiveSyntax(),
                                 .reading = kReading,
                                 .writing = kWriting,
                                 .writeSchema = lake::writeSchema,
                                 .typeRules = lake::typeRules(Dialect::Hive),
                                 .names = {.plainTableNames = true, .refusedInColumns = ".:,`"},
                                 .printer = &lake::hivePrinter()};
  return kInfo;
}

const DialectInfo& sparkDialect() {
  static const DialectInfo kInfo{.title = "Spark",
                                 .syntax = &lake::sparkSyntax(),
                                 .reading = kReading,
                                 .writing = kWriting,
                                 .writeSchema = lake::writeSchema,
                                 .typeRules = lake::typeRules(Dialect::Spark),
                                 .names = {.keepsCase = true,
                                           .hasCatalogs = true,
                                           .plainTableNames = true,
                                           .refusedInColumns = ","},
                                 .printer = &lake::sparkPrinter()};
  return kInfo;
}

}  // namespace ddlport
