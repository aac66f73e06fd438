#pragma once

#include <vector>

#include "graph/scenes/graph.hpp"

namespace placegraph {

// An object of the graph that was seen.
struct Cue {
  ObjectId object = 0;
  uint32_t count = 1;
  float trust = 1;  // Less than 1 for a doubtful detection or a guessed name.
  bool is_sign = false;
};

// How much a cue counts in the learned model. It grows slowly with the count and then stops, so
// that forty chairs do not outvote a stove. It is 0 for a sign, which SignEvidence weighs.
float Strength(const Cue& cue);

// Merges the cues of each object, and sorts them by object.
void MergeCues(std::vector<Cue>& cues);

}  // namespace placegraph
