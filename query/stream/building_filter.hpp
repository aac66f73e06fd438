#pragma once

#include <vector>

#include "query/answer/classifier.hpp"

namespace placegraph {

// Infers the kind of building from the looks of a stream. The classifier must outlive it.
class BuildingFilter {
 public:
  explicit BuildingFilter(const Classifier& classifier) : classifier_(&classifier) {}

  // The factor on each scene's prior. Empty until a look has been seen.
  const std::vector<float>& ratios() const { return ratios_; }

  // `scored` was weighed under ratios(). Names the building in the answer, if it is likely.
  void Update(const FrameScores& scored, float elapsed, Answer& answer);

 private:
  void Observe(const FrameScores& scored, float seconds);

  const Classifier* classifier_;
  BuildingKinds::Belief belief_;
  std::vector<float> ratios_;
  std::vector<float> seconds_in_;  // For each scene, of late.
};

}  // namespace placegraph
