#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace placegraph {

// What must be known before decoding. OpenCV tells an image's size only once it has decoded it,
// and fills the missing part of a JPEG with grey.
struct ImageHeader {
  int64_t width = 0;
  int64_t height = 0;
  int64_t orientation = 1;  // The EXIF orientation.
  size_t unmarked_end = 0;  // Where a JPEG's data stop, if no end marker follows them.
  bool is_opaque = false;   // A fourth byte of each pixel is unused, and no alpha.
};

// Whether a file's first kSignatureBytes are those of a format that LoadImage reads.
inline constexpr size_t kSignatureBytes = 16;
bool StartsImage(std::string_view start);

// Throws kBadInput if `file` is of no format that LoadImage reads, or is cut short.
ImageHeader ReadImageHeader(std::string_view file);

// Marks a TIFF file as upright, and leaves other files alone. OpenCV cannot be told to ignore a
// TIFF's orientation, and mirrors each tile in its place rather than the whole picture.
void ResetTiffOrientation(std::string& file);

}  // namespace placegraph
