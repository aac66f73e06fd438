#pragma once

#include <functional>
#include <vector>

#include "query/model/network.hpp"
#include "query/train/random.hpp"

namespace placegraph {

// A list of objects, and what the network should make of it.
struct TrainingSample {
  SensorId sensor = 0;
  std::vector<Cue> cues;  // If empty, the sample is skipped.
  SceneId scene = 0;
  simd::Floats probabilities;  // If not empty, the target in place of `scene`.
};

struct Schedule {
  size_t steps = 0;
  float rate = 0;                    // It falls evenly to 0.
  std::function<void(size_t)> tick;  // Called now and then with the steps done.
};

// Stochastic gradient descent on the cross-entropy, a sample at a time, with half of the hidden
// units dropped from each. A step touches only the weights of its objects and its active units.
void Descend(Network& network, const Schedule& schedule, Random& random,
             const std::function<void(TrainingSample&)>& next);

}  // namespace placegraph
