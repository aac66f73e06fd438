#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/base/hash.hpp"

namespace placegraph {

// A name-to-number table with one memory access per lookup, where a map of strings takes three. It
// stores only 64-bit hashes, whose collisions are negligible.
class NameIndex {
 public:
  explicit NameIndex(size_t max_names = 0) : slots_(std::bit_ceil(3 * max_names + 1)) {}

  // A name that is there already keeps its number.
  void Add(std::string_view name, uint32_t number) {
    const uint64_t hash = Hash64(name);
    Slot& slot = slots_[Probe(hash)];
    if (!slot.number) slot = {hash, number};
  }

  std::optional<uint32_t> Find(std::string_view name) const {
    return slots_[Probe(Hash64(name))].number;
  }

 private:
  struct Slot {
    uint64_t hash = 0;
    std::optional<uint32_t> number;
  };

  size_t Probe(uint64_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t index = hash & mask;
    while (slots_[index].number && slots_[index].hash != hash) index = (index + 1) & mask;
    return index;
  }

  std::vector<Slot> slots_;
};

}  // namespace placegraph
