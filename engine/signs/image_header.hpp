#pragma once

#include <cstdint>
#include <string_view>

namespace placegraph::signs {

// What must be known before decoding. OpenCV tells an image's size only once it has decoded it,
// and fills the missing part of a JPEG with grey.
struct ImageHeader {
  int64_t width = 0;
  int64_t height = 0;
  bool has_exif = false;
};

// Whether a file that starts with these bytes is of an image format that LoadImage reads.
bool IsImage(std::string_view start);

// Throws kBadInput if `file` is of no such format, or is cut short.
ImageHeader ReadImageHeader(std::string_view file);

}  // namespace placegraph::signs
