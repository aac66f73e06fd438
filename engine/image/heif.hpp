#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

// The format of phones' cameras, by libheif.
namespace placegraph {

bool IsHeif(std::string_view file);

// Its main picture as 8-bit BGR, upright. `check_size` may throw before anything is decoded.
cv::Mat DecodeHeif(std::string file, const std::function<void(int width, int height)>& check_size);

}  // namespace placegraph
