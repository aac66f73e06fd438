#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "placegraph/observation.hpp"

namespace placegraph {

// What makes two observations the same one: a hash of the scene, then one of the id and objects.
// One without an id could be another sighting of the same things, so its position counts too.
using Digest = std::array<char, 24>;

// An observation as a recording holds it.
struct Entry {
  Digest digest = {};
  uint64_t position = 0;  // Among those of its file that have no id; else 0.
  // Stored for its recording alone. Otherwise all recordings that have it share one copy.
  bool is_own = false;
  Observation observation;  // Its objects are Totals().
};

// `observation` must have passed CheckObservation.
Entry MakeEntry(Observation observation, uint64_t position);

inline std::string_view Bytes(const Digest& digest) { return {digest.data(), digest.size()}; }

}  // namespace placegraph
