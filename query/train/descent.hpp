#pragma once

#include <functional>
#include <vector>

#include "graph/base/progress.hpp"
#include "query/model/network.hpp"
#include "query/train/random.hpp"

namespace placegraph {

// A list of objects, and its target.
struct TrainingSample {
  SensorId sensor = 0;
  std::vector<Cue> cues;  // If empty, the sample is skipped.
  SceneId scene = 0;
  simd::Floats probabilities;  // If not empty, the target in place of `scene`.
};

struct Schedule {
  size_t steps = 0;
  float rate = 0;  // It falls linearly to 0.
  std::string_view stage;
  const Progress& progress;
};

// Stochastic gradient descent on the cross-entropy, a sample at a time, with 50% dropout. A step
// touches only the weights of its objects and its active units.
void Descend(Network& network, const Schedule& schedule, Random& random,
             const std::function<void(TrainingSample&)>& next);

}  // namespace placegraph
