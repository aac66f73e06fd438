#pragma once

#include <string>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

inline constexpr std::string_view kUpsideDown = "upside_down";

// The small network is an 8-bit copy of the large one. See data/recipes/students.
enum class NetworkSize : uint8_t { kSmall, kLarge };

// The built-in classifier of pictograms and arrows. See data/recipes/signs.
class PictogramNetwork : public CropClassifier {
 public:
  PictogramNetwork(const Runtime& runtime, NetworkSize size);

  cv::Size input_size() const;

  // An arrow is "none", and so is a pictogram that is upside down.
  Ranking Classify(const cv::Mat& crop) const override;

  // An arrow's label is its direction.
  Ranking ClassifyWithArrows(const cv::Mat& crop) const;

 private:
  Session session_;
  std::vector<std::string> labels_;
};

// A BGR image as RGB input, with its own brightness and contrast taken out.
cv::Mat StandardisedBlob(const cv::Mat& image);

}  // namespace placegraph::signs
