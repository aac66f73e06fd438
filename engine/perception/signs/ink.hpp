#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace placegraph::signs {

// A connected patch that is lighter or darker than what surrounds it, and shaped like a glyph.
struct Ink {
  cv::Rect box;  // In the frame's pixels.
  bool light = true;
  double clarity = 0;  // Its contrast with the plate, over the plate's own unevenness.
  int level = 0;       // How many times the frame was halved to find it.
};

// The ink in one grey frame, at every size from 7 pixels up.
class InkMap {
 public:
  explicit InkMap(const cv::Mat& grey);

  // The clearest first.
  const std::vector<Ink>& Patches() const { return patches_; }

  cv::Rect Bounds() const { return {{}, levels_.front().size()}; }

  // The square around a patch that the glyph network reads, with the ink made light.
  cv::Mat Crop(const Ink& ink) const;

 private:
  std::vector<cv::Mat> levels_;
  std::vector<Ink> patches_;
};

}  // namespace placegraph::signs
