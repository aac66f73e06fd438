#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/evidence.hpp"
#include "query/random.hpp"
#include "query/sensor.hpp"

namespace placegraph {

// A labelled observation, in the graph's ids.
struct Example {
  SceneId scene = 0;
  std::vector<Cue> cues;
};

// Annotations list everything; queries do not. This makes from an annotation what a query might
// hold: most of it, the few objects that a person would type, or what a noisy detector would
// report.
class Views {
 public:
  explicit Views(const Vocabulary& vocabulary);

  // Fills `view` with one of those at random, and returns its context. It may be empty.
  size_t Draw(const Example& example, Random& random, std::vector<Cue>& view) const;

  // Each kind on its own.
  void Inventory(std::span<const Cue> cues, float kept, Random& random,
                 std::vector<Cue>& view) const;
  void Typed(std::span<const Cue> cues, Random& random, std::vector<Cue>& view) const;
  // `noise` multiplies the usual rate of false detections.
  void Detected(size_t context, const Example& example, float noise, Random& random,
                std::vector<Cue>& view) const;

  const Sensor& sensor(size_t context) const { return detectors_[context - 1].sensor; }

 private:
  struct Detector {
    Sensor sensor;
    // For indoors and for outdoors: labels, each as often as it should be drawn.
    std::array<std::vector<ObjectId>, 2> false_alarms;
  };

  std::vector<bool> is_outdoor_;    // For each scene.
  std::vector<bool> is_structure_;  // For each object.
  std::vector<Detector> detectors_;
  std::vector<ObjectId> broader_;  // For each object; itself if it is a kind of nothing.
};

}  // namespace placegraph
