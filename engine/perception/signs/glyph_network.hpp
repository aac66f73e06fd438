#pragma once

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// The built-in classifier of one cropped digit or arrow, in any colours. A letter is "none".
class GlyphClassifier : public CropClassifier {
 public:
  explicit GlyphClassifier(const Runtime& runtime);

  Ranking Classify(const cv::Mat& crop) const override;

 private:
  Session session_;
};

}  // namespace placegraph::signs
