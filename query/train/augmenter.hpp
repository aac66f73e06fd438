#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/model/cue.hpp"
#include "query/model/sensor.hpp"
#include "query/train/random.hpp"

namespace placegraph {

// A labelled observation, in the graph's ids.
struct Example {
  SceneId scene = 0;
  std::vector<Cue> cues;
};

// Annotations list everything; queries do not. This makes from an annotation what a query might
// hold: most of it, the few objects that a person would type, or what a noisy detector would
// report.
class Augmenter {
 public:
  Augmenter(const NameResolver& resolver, std::span<const std::string> sensors);

  // Fills `augmented` with one of those at random, and returns its sensor. It may be empty.
  SensorId Draw(const Example& example, Random& random, std::vector<Cue>& augmented) const;

  // Each kind on its own.
  void Inventory(std::span<const Cue> cues, float kept, Random& random,
                 std::vector<Cue>& augmented) const;
  void Typed(std::span<const Cue> cues, Random& random, std::vector<Cue>& augmented) const;
  // `noise` multiplies the usual rate of false detections.
  void Detected(SensorId sensor, const Example& example, float noise, Random& random,
                std::vector<Cue>& augmented) const;

  // One more than the model has sensors, for kNoSensor.
  size_t sensor_ids() const { return 1 + simulations_.size(); }
  const std::vector<ObjectId>& labels(SensorId sensor) const {
    return simulations_[sensor - 1].sensor.labels;
  }

 private:
  struct Simulation {
    Sensor sensor;
    // For indoors and for outdoors: labels, each as often as it should be drawn.
    std::array<std::vector<ObjectId>, 2> false_alarms;
  };

  std::vector<bool> is_outdoor_;    // For each scene.
  std::vector<bool> is_structure_;  // For each object.
  std::vector<Simulation> simulations_;
  std::vector<ObjectId> broader_;  // For each object; itself if it is a kind of nothing.
};

}  // namespace placegraph
