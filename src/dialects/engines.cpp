#include "dialects/engines.h"

#include "dialects/dws/dws.h"
#include "dialects/lake/lake.h"
#include "dialects/sas/sas.h"

namespace ddlport {

const Engine& engineOf(Dialect dialect) {
  switch (dialect) {
    case Dialect::Hive:
      return lake::hiveEngine();
    case Dialect::Spark:
      return lake::sparkEngine();
    case Dialect::Dws:
      return dws::engine();
    case Dialect::Sas:
      return sas::engine();
    case Dialect::Json:
      break;
  }
  throw Error("json is a target only");
}

}  // namespace ddlport
