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
  // A pattern summarises all images of a scene: each cue's trust is its chance of being in one.
  bool is_pattern = false;
  uint64_t source = 0;  // The same for examples of one building or data set; 0 if that is unknown.
};

// One pattern for each scene, from the graph's counts and tables.
std::vector<Example> PatternsOf(const Graph& graph);

// Turns a complete annotation into a realistic query: most of its objects, the few that a person
// would type, or a noisy detector's output.
class Augmenter {
 public:
  Augmenter(const NameResolver& resolver, std::span<const std::string> sensors);

  // Fills `augmented` with one of those at random, and returns its sensor. It may be empty. A
  // pattern's long lists are built on `real`, an example of the same scene, if there is one.
  SensorId Draw(const Example& example, Random& random, std::vector<Cue>& augmented,
                const Example* real = nullptr) const;

  // The three augmentations. They do not take patterns.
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
    bool is_segmenter = false;
    // For indoors and for outdoors: labels, each as often as it should be drawn.
    std::array<std::vector<ObjectId>, 2> false_alarms;
  };

  void DrawShortList(std::span<const Cue> pattern, Random& random,
                     std::vector<Cue>& augmented) const;

  std::vector<ObjectId> distractors_;  // Objects, repeated by how often they are distractors.
  std::vector<bool> is_outdoor_;       // For each scene.
  std::vector<bool> is_structure_;     // For each object.
  std::vector<ObjectId> wall_and_floor_;
  std::vector<Simulation> simulations_;
  std::vector<ObjectId> broader_;  // For each object; itself if it is a kind of nothing.
};

}  // namespace placegraph
