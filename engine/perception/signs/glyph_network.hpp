#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// The built-in classifier of one cropped digit or arrow, in any colours. A letter is "none".
class GlyphClassifier : public CropClassifier {
 public:
  GlyphClassifier();

  Ranking Classify(const cv::Mat& crop) const override;

 private:
  Session session_;
};

// Its stricter twin for whole frames, where nearly every patch is clutter. See data/recipes/glyphs.
class GlyphNetwork {
 public:
  GlyphNetwork();

  // For each grey crop of light ink, its likeliest label: a digit, a direction, kText or "none".
  std::vector<Classification> ReadInk(std::span<const cv::Mat> crops) const;

 private:
  Session session_;
};

}  // namespace placegraph::signs
