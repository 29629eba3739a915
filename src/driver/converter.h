// `convert` and `check`: each statement becomes one of the target, in its own input's output.
#pragma once

#include "driver/handler.h"

namespace ddlport {

std::unique_ptr<StatementHandler> makeConverter(Worker& worker);

}  // namespace ddlport
