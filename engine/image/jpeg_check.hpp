#pragma once

#include <string_view>

namespace placegraph {

// Whether a JPEG has data for all its pixels. Only decoding tells, and OpenCV does not pass it on.
bool HasAllPixels(std::string_view jpeg);

}  // namespace placegraph
