#pragma once

#include "engine/baselines/learning/samples.hpp"

namespace placegraph::signs {

// A vote of the five nearest samples, by Euclidean distance. A tie goes to the nearer ones.
class NearestNeighbours : public FeatureClassifier {
 public:
  explicit NearestNeighbours(const Samples& samples);
  NearestNeighbours(ByteReader& in, size_t classes, size_t width);

  std::vector<double> Probabilities(std::span<const float> features) const override;
  void Write(ByteWriter& out) const override;

 private:
  size_t classes_;
  std::vector<uint32_t> labels_;
  cv::Mat1f vectors_;
};

}  // namespace placegraph::signs
