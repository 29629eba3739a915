#pragma once

#include "driver/batch.h"

namespace ddlport {

/// `run`, with settings that are ready, and `migrate`'s extension if there is one.
Summary drive(std::span<const Input> inputs, const Settings& settings, Sink& sink,
              Extension* extension);

}  // namespace ddlport
