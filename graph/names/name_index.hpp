#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/base/hash.hpp"

namespace placegraph {

// Finds a name's number with one read of memory, where a map of strings takes three. It keeps only
// the names' 64-bit hashes; a false match is less likely than a fault of the hardware.
class NameIndex {
 public:
  explicit NameIndex(size_t most_names = 0) : slots_(std::bit_ceil(3 * most_names + 1)) {}

  // A name that is there already keeps its number.
  void Add(std::string_view name, uint32_t number) {
    const uint64_t hash = Hash64(name);
    Slot& slot = slots_[Place(hash)];
    if (!slot.number) slot = {hash, number};
  }

  std::optional<uint32_t> Find(std::string_view name) const {
    return slots_[Place(Hash64(name))].number;
  }

 private:
  struct Slot {
    uint64_t hash = 0;
    std::optional<uint32_t> number;
  };

  size_t Place(uint64_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t place = hash & mask;
    while (slots_[place].number && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
  }

  std::vector<Slot> slots_;
};

}  // namespace placegraph
