#pragma once

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// The built-in model of the six pictograms and `none`. A crop is stretched to a square, and its
// sign may fill from half of it to all of it.
class PictogramNetwork : public CropClassifier {
 public:
  PictogramNetwork();

  Ranking Classify(const cv::Mat& crop) const override;

 private:
  Session session_;
};

// What the networks of data/recipes/pictograms take: the crop as a blob of `side` x `side` pixels,
// with its brightness and contrast taken out.
cv::Mat StandardisedBlob(const cv::Mat& crop, int side);

}  // namespace placegraph::signs
