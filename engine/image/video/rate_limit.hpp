#pragma once

#include <cmath>
#include <utility>

namespace placegraph::video {

// Lets through at most `rate` frames of each second, or every frame for 0.
class RateLimit {
 public:
  explicit RateLimit(double rate) : rate_(rate) {}

  bool Accepts(double t) {
    // Containers round times to a millisecond, which may put a frame just before its slot.
    const double slot = std::floor((t + 6e-4) * rate_);
    return rate_ <= 0 || std::exchange(last_slot_, slot) != slot;
  }

 private:
  double rate_;
  double last_slot_ = -1;
};

}  // namespace placegraph::video
