// Places in the inputs, as byte offsets. They become lines and columns only when they are shown.
#pragma once

#include <cstdint>

namespace ddlport {

/// A stretch of some text that the user of the extent has at hand.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// Whether it is no place at all. A stretch of no length, at a real place, is not empty.
  [[nodiscard]] bool empty() const { return end == 0; }
  [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

/// A stretch of one of the run's inputs.
struct Span : Extent {
  std::uint32_t input = 0;  ///< its number in the catalog

  Span() = default;
  constexpr Span(Extent extent, std::uint32_t input) : Extent(extent), input(input) {}

  /// Another stretch of the same input.
  [[nodiscard]] Span at(std::uint32_t from, std::uint32_t to) const { return {{from, to}, input}; }
  /// From the start of this span to the end of a later one.
  [[nodiscard]] Span through(Extent last) const { return at(begin, last.end); }
  [[nodiscard]] Span first(std::uint32_t bytes) const { return at(begin, begin + bytes); }
  [[nodiscard]] Span last(std::uint32_t bytes) const { return at(end - bytes, end); }
  [[nodiscard]] Span orElse(Span other) const { return empty() ? other : *this; }

  [[nodiscard]] bool holds(Span part) const {
    return part.input == input && part.begin >= begin && part.end <= end;
  }
};

}  // namespace ddlport
