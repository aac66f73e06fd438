#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/signs.hpp"

namespace placegraph::signs {

inline constexpr std::string_view kNone = "none";

// Labels with their probabilities, the likeliest first. Never empty.
using Ranking = std::vector<Classification>;

// Names what a cropped image shows. Any number of threads may use one.
class CropClassifier {
 public:
  virtual ~CropClassifier() = default;

  // `crop` is 8-bit BGR, of any size but empty, and may be a region of a larger image.
  virtual Ranking Classify(const cv::Mat& crop) const = 0;
};

// Pairs each label with its probability, and sorts them.
Ranking Rank(std::span<const std::string> labels, std::span<const float> probabilities);

}  // namespace placegraph::signs
