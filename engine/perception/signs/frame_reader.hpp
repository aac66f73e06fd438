#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"
#include "engine/perception/signs/glyph_network.hpp"
#include "engine/perception/signs/pictogram_finder.hpp"

namespace placegraph::signs {

// Finds and reads the signs in whole frames. Any number of threads may use one.
class FrameReader {
 public:
  // `frame` is 8-bit BGR. `pictograms` has the last word on what the finder proposes.
  std::vector<Sign> Read(const cv::Mat& frame, const CropClassifier& pictograms) const;

 private:
  GlyphNetwork glyphs_;
  PictogramFinder finder_;
};

}  // namespace placegraph::signs
