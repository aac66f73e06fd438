#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/signs/convolution.hpp"
#include "engine/signs/crop_classifier.hpp"

namespace placegraph::signs {

// A place where a pictogram may be.
struct Proposal {
  cv::Rect box;
  double score = 0;  // The chance that there is one.
  Ranking labels;    // Which, if so, judged from a small image.
};

// The network of data/finder/fit.py, given its convolutions.
Features RunFinder(const std::vector<Convolution>& layers, const Features& image);

// Proposes pictograms from a twentieth of a frame's longer side up. Trained by data/finder.
class PictogramFinder {
 public:
  PictogramFinder();

  // The best first, and one for each place.
  std::vector<Proposal> Find(const cv::Mat& frame) const;

 private:
  std::vector<Convolution> layers_;
};

}  // namespace placegraph::signs
