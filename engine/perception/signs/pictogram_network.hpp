#pragma once

#include <string>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// The built-in classifier of pictograms and arrows. See data/recipes/signs.
class PictogramNetwork : public CropClassifier {
 public:
  static inline const cv::Size kSize = {112, 112};

  explicit PictogramNetwork(const Runtime& runtime);

  // An arrow is "none".
  Ranking Classify(const cv::Mat& crop) const override;

  // An arrow's label is its direction.
  Ranking ClassifyWithArrows(const cv::Mat& crop) const;

  // A rough guess, for a fraction of the time: the chances that the crop shows any of each.
  struct Chances {
    double pictogram = 0, arrow = 0;
  };
  Chances Screen(const cv::Mat& crop) const;
  // Below this chance from the screen, a crop is not worth classifying.
  float screen_threshold() const { return screen_threshold_; }

 private:
  Session session_, screen_;
  float screen_threshold_ = screen_.Number("threshold");
  std::vector<std::string> labels_;
};

// A BGR image as RGB input, with its own brightness and contrast taken out.
cv::Mat StandardisedBlob(const cv::Mat& image);

}  // namespace placegraph::signs
