#pragma once

#include <map>
#include <opencv2/core.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "placegraph/frame.hpp"

namespace placegraph {

// Notices what keeps a camera from seeing, and says so sparingly.
class AimFilter {
 public:
  // Takes a frame with the signs that were read in it, `seconds` after the last. `pitch` is the
  // camera's, in radians above the horizon.
  void Update(const cv::Mat& frame, std::span<const Sign> signs, std::optional<double> pitch,
              double seconds);

  // As Sight has them.
  const std::string& problem() const { return problem_; }
  std::string TakeNews() { return std::exchange(news_, ""); }

 private:
  std::string found_, problem_, news_;  // The first is of the last frame alone.
  double now_ = 0, found_since_ = 0;
  std::map<std::string, double> said_at_;
  bool is_known_blind_ = false;  // The user has been told so, and not yet the opposite.
};

}  // namespace placegraph
