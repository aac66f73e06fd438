#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// A place where a pictogram may be.
struct Proposal {
  cv::Rect box;
  double score = 0;  // The chance that there is one.
  Ranking labels;    // Which, if so, judged from a small image.
};

// Proposes pictograms from a twentieth of a frame's longer side up. Trained by data/recipes/finder.
class PictogramFinder {
 public:
  PictogramFinder();

  // The best first, and one for each place.
  std::vector<Proposal> Find(const cv::Mat& frame) const;

 private:
  Session session_;
};

}  // namespace placegraph::signs
