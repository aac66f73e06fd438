#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "placegraph/observation.hpp"

namespace placegraph {

// What makes two observations the same one: a hash of the scene, then one of the id, objects,
// time and views. One without an id could be another sighting of the same things, so its position
// counts too.
using Digest = std::array<unsigned char, 24>;

// An observation as a recording holds it.
struct Entry {
  Digest digest = {};
  uint64_t position = 0;  // Among those of its file that have no id. Else 0, but for a repeat.
  // Stored for its recording alone. Otherwise all recordings that have it share one copy.
  bool is_private = false;
  Observation observation;  // Its objects are Totals().
};

// `observation` must have passed CheckObservation.
Entry MakeEntry(Observation observation, uint64_t position);

// Its digest without time or position, and without the id unless `with_id`. Version 1 stored no
// times and read some ids and positions differently, so its records are matched by this.
Digest LegacyDigest(const Observation& observation, bool with_id);

// Frames are numbered from the start in every recording, so such an id is not unique.
inline bool IsNumber(std::string_view id) {
  return id.find_first_not_of("0123456789") == std::string_view::npos;
}

inline std::string_view Bytes(const Digest& digest) {
  return {reinterpret_cast<const char*>(digest.data()), digest.size()};
}

}  // namespace placegraph
