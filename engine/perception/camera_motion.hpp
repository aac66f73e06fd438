#pragma once

#include <opencv2/core.hpp>

namespace placegraph {

// Tells a camera that turns on the spot from one that travels. A turn moves all corners as one
// rotation does, and travel does not.
class CameraMotion {
 public:
  // Takes the next frame, `seconds` after the last. True unless it is surely on the same spot.
  bool HasMoved(const cv::Mat& frame, double seconds);

 private:
  cv::Mat anchor_;  // It is kept while the view is the same, so that slow travel adds up.
  double unchecked_seconds_ = 0;
  bool has_moved_ = true;
};

}  // namespace placegraph
