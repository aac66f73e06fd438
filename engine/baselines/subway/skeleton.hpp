#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace placegraph::signs::subway {

// 0 to 7 are steps, clockwise from rightwards: 2 is down.
using Symbols = std::vector<uint8_t>;
inline constexpr uint8_t kEndPoint = 8;
inline constexpr uint8_t kBranchPoint = 9;
inline constexpr uint8_t kCurvePoint = 10;
inline constexpr int kSymbolCount = 11;

// Lines one pixel wide, with the shape's pieces and holes.
cv::Mat1b Thin(const cv::Mat1b& shape);

// The smoothed chain code of a walk over every pixel, with its end, branch and curve points. It
// starts at the top-left end point, else the top-left branch point, else the top-left pixel.
Symbols Trace(const cv::Mat1b& skeleton);

}  // namespace placegraph::signs::subway
