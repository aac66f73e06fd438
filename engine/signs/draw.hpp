#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <string>

#include "placegraph/signs.hpp"

namespace placegraph::signs {

// "exit 3 -> left", "210", "arrow -> up".
std::string Caption(const Sign& sign);

// A JPEG of the frame with each sign's box and caption.
std::string DrawSigns(const cv::Mat& frame, std::span<const Sign> signs);

}  // namespace placegraph::signs
