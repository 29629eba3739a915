#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/text.h"

namespace ddlport {

/// A small table of fixed words, looked up without regard to case. It holds views, not copies.
template <class Value>
class WordMap {
 public:
  explicit WordMap(size_t capacity) : slots_(std::bit_ceil((capacity * 3) + 1)) {}

  void add(Text word, Value value) { slots_[slotOf(word)] = {word, value}; }

  void addAll(Text words, Value value) {
    for (const Text word : split(words, ' ')) add(word, value);
  }

  /// A default `Value` if the word is absent.
  [[nodiscard]] Value find(Text word) const {
    return word.empty() ? Value{} : slots_[slotOf(word)].value;
  }

 private:
  struct Slot {
    Text word;
    Value value{};
  };

  /// Four letters and the length tell keywords apart, and cost the same for any word.
  [[nodiscard, gnu::always_inline]] size_t slotOf(Text word) const {
    const auto at = [&](size_t i) { return static_cast<std::uint64_t>(word[i] & 0x1f); };
    const size_t size = word.size();
    const std::uint64_t key =
        at(0) | at(size / 3) << 5U | at(size / 2) << 10U | at(size - 1) << 15U | size << 20U;
    const size_t mask = slots_.size() - 1;
    size_t slot = ((key * 0x9e3779b97f4a7c15) >> 40U) & mask;
    while (!slots_[slot].word.empty() && !sameWord(slots_[slot].word, word))
      slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<Slot> slots_;
};

}  // namespace ddlport
