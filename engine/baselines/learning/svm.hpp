#pragma once

#include "engine/baselines/learning/samples.hpp"

namespace placegraph::signs {

// LIBSVM's one-against-one classifier with an RBF kernel, and its probability estimates.
class Svm : public FeatureClassifier {
 public:
  struct Settings {
    double cost = 8;
    double gamma = 1;
  };

  // The settings that score best in three grouped folds of `samples`, or of 1,500 of them.
  static Settings GridSearch(const Samples& samples);

  explicit Svm(const Samples& samples) : Svm(samples, GridSearch(samples)) {}
  Svm(const Samples& samples, Settings settings);
  Svm(ByteReader& in, size_t classes, size_t width);

  std::vector<double> Probabilities(std::span<const float> features) const override;
  void Write(ByteWriter& out) const override;

 private:
  size_t classes_ = 0;
  float gamma_ = 0;
  // The rest is in LIBSVM's order, over the classes that had samples.
  std::vector<int> labels_;
  std::vector<int> vectors_per_class_;
  cv::Mat1f vectors_;
  cv::Mat1d coefficients_;
  cv::Mat1d pairs_;  // A column for each pair of classes: the offset, and the sigmoid's A and B.
};

}  // namespace placegraph::signs
