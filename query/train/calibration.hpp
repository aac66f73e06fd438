#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/model/model.hpp"
#include "query/train/holding_out.hpp"

namespace placegraph {

// Temperature scaling: finds the sharpness at which held-out confidence matches accuracy.
class Calibration {
 public:
  explicit Calibration(size_t sensor_ids) : tallies_(sensor_ids * kListSizes) {}

  // `weights` are each scene's importance weight: its prior over its share of the examples.
  void Add(const Model& model, const Augmenter& augmenter, const HeldOut& split,
           std::span<const float> weights);

  // In the layout of Model::sharpness.
  simd::Floats Sharpness() const;

 private:
  static constexpr size_t kSteps = 16;

  // The probabilities that one trial gave.
  struct Outcome {
    float of_truth;
    float of_winner;
  };

  // Sums over some trials. The arrays are for each sharpness tried.
  struct Tally {
    void Add(const std::array<Outcome, kSteps>& outcomes, double weight);
    // Simulated trials are too noisy on purpose, so only real ones can test the threshold.
    double Step(bool is_real) const;

    double trials = 0;
    std::array<double, kSteps> excess = {};  // Of confidence over right answers.
    std::array<double, kSteps> confident = {};
    std::array<double, kSteps> confident_and_right = {};
  };

  std::vector<Tally> tallies_;                 // For each sensor and list size.
  std::array<Tally, kListSizes> new_sources_;  // Unaltered lists from held-out sources.
  size_t examples_ = 0;
};

}  // namespace placegraph
