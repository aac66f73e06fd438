#pragma once

#include <span>
#include <vector>

#include "engine/signs/convolution.hpp"
#include "engine/signs/crop_classifier.hpp"

namespace placegraph::signs {

// The built-in classifier of digits and arrows, trained by data/glyphs.
class GlyphNetwork : public CropClassifier {
 public:
  GlyphNetwork();

  // A digit, a direction or "none", in any colours. A letter is "none".
  Ranking Classify(const cv::Mat& crop) const override;

  // For each grey crop of light ink, its likeliest label: a digit, a direction, kText or "none".
  std::vector<Classification> ReadInk(std::span<const cv::Mat> crops) const;

 private:
  std::vector<std::vector<float>> Probabilities(std::span<const cv::Mat> crops) const;

  std::vector<Convolution> layers_;
};

}  // namespace placegraph::signs
