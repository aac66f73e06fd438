#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/model/model.hpp"
#include "query/train/augmenter.hpp"

namespace placegraph {

// Finds the sharpness that makes confidence match accuracy on examples that a model has not seen.
class Calibration {
 public:
  explicit Calibration(size_t sensor_ids) : tallies_(sensor_ids * kListSizes) {}

  void Add(const Model& model, const Augmenter& augmenter, std::span<const Example* const> unseen);

  // In the layout of Model::sharpness.
  simd::Floats Sharpness() const;

 private:
  static constexpr size_t kSteps = 16;

  // Sums for one sensor and list size.
  struct Tally {
    double trials = 0;
    double right = 0;
    std::array<double, kSteps> confidence = {};  // At each sharpness tried.
  };

  std::vector<Tally> tallies_;
  size_t examples_ = 0;
};

}  // namespace placegraph
