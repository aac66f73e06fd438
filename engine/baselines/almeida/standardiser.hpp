#pragma once

#include "engine/baselines/learning/samples.hpp"

namespace placegraph::signs {

// Gives each feature a mean of 0 and a standard deviation of 1 over the training samples.
class Standardiser {
 public:
  explicit Standardiser(const Samples& samples);
  Standardiser(ByteReader& in, size_t width);
  void Write(ByteWriter& out) const;

  std::vector<float> Apply(std::span<const float> features) const;
  Samples Apply(const Samples& samples) const;

 private:
  cv::Mat1f mean_;
  cv::Mat1f scale_;
};

}  // namespace placegraph::signs
