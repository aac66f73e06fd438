#pragma once

#include <cstdint>
#include <string_view>

namespace placegraph::signs {

// What must be known before decoding. OpenCV tells an image's size only once it has decoded it,
// and fills the missing part of a JPEG with grey.
struct ImageHeader {
  int64_t width = 0;
  int64_t height = 0;
  int64_t orientation = 1;  // EXIF's number for the turn that the decoder leaves undone.
};

// Throws kBadInput if `file` is of no format that LoadImage reads, or is cut short.
ImageHeader ReadImageHeader(std::string_view file);

}  // namespace placegraph::signs
