#pragma once

#include <cmath>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <utility>

namespace placegraph::vision {

struct Frame {
  cv::Mat image;     // 8-bit BGR, as a player shows it. Later frames do not write over it.
  size_t index = 0;  // From 0. Frames that were skipped count too.
  double t = 0;      // Seconds from the first frame. It never goes back.
};

// A video or a camera, for one thread at a time.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  // Nothing after the last frame.
  virtual std::optional<Frame> Next() = 0;
};

// Lets through at most `rate` frames of each second, or every frame for 0.
class RateLimit {
 public:
  explicit RateLimit(double rate) : rate_(rate) {}

  bool Admits(double t) {
    // Containers round times to a millisecond, which may put a frame just before its slot.
    const double slot = std::floor((t + 6e-4) * rate_);
    return rate_ <= 0 || std::exchange(last_slot_, slot) != slot;
  }

 private:
  double rate_;
  double last_slot_ = -1;
};

}  // namespace placegraph::vision
