#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace placegraph::signs::subway {

inline constexpr int kGradientBlocks = 4;
inline constexpr size_t kGradientWidth = kGradientBlocks * kGradientBlocks * 8;

// Liu's features of a 24×24 shape, at unit length: for each block, row by row, the root of the
// Sobel gradient's strength in eight directions, clockwise from rightwards.
std::vector<float> GradientFeatures(const cv::Mat1b& shape);

}  // namespace placegraph::signs::subway
