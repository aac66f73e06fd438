#pragma once

#include "engine/baselines/learning/samples.hpp"

namespace placegraph::signs {

// The paper's MLP: one hidden layer, logistic units, squared error, and Adam at a rate of 0.001.
// It wants standardised features.
class Perceptron : public FeatureClassifier {
 public:
  explicit Perceptron(const Samples& samples);
  Perceptron(ByteReader& in, size_t classes, size_t width);

  std::vector<double> Probabilities(std::span<const float> features) const override;
  void Write(ByteWriter& out) const override;

 private:
  cv::Mat1f hidden_;  // A row for each input, a column for each unit.
  cv::Mat1f output_;  // A row for each hidden unit, a column for each class.
};

}  // namespace placegraph::signs
