#pragma once

#include <span>
#include <string>

#include "placegraph/image.hpp"

namespace placegraph {

// "exit 3 -> left", "210", "arrow -> up".
std::string Caption(const Sign& sign);

// A JPEG of the image with each sign's box and caption.
std::string DrawSigns(const ImageView& image, std::span<const Sign> signs);

}  // namespace placegraph
