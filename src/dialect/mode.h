#pragma once

#include <cstdint>

#include "ddlport/options.h"

namespace ddlport {

/// What a run is for.
enum class Mode : std::uint8_t {
  Check,     ///< asks whether the source engine would take the input
  Describe,  ///< prints each table's definition as JSON
  Convert,   ///< prints SQL for a target engine
};

inline Mode modeOf(const Options& options) {
  if (!options.to) return Mode::Check;
  return options.to == Dialect::Json ? Mode::Describe : Mode::Convert;
}

/// Nothing unless the run converts.
inline std::optional<Dialect> targetOf(const Options& options) {
  return modeOf(options) == Mode::Convert ? options.to : std::nullopt;
}

}  // namespace ddlport
