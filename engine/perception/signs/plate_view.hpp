#pragma once

#include <opencv2/core/mat.hpp>

namespace placegraph::signs {

// A sign as if seen from the front. On a wall seen from aside, an arrow to the left slopes like one
// that points up and to the left; here it lies level again.
class PlateView {
 public:
  // The plate's axes are taken from the longest straight edges in `box`.
  PlateView(const cv::Mat& frame, const cv::Rect& box);

  // The box and as much around it as an arrow of its own may be in, at a fixed size.
  const cv::Mat& Surroundings() const { return surroundings_; }

  // The angle in degrees by which the plate's rows run downhill in the frame.
  double Slope() const { return slope_; }

  // The frame's box around a box in Surroundings().
  cv::Rect ToFrame(const cv::Rect& box) const;

 private:
  cv::Matx23d to_frame_;
  double slope_ = 0;
  cv::Mat surroundings_;
};

}  // namespace placegraph::signs
