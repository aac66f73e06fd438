#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "placegraph/error.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

inline constexpr int64_t kMaxImagePixels = 128'000'000;

// An upright image of one byte a channel. The caller owns the pixels, which are only read, and
// only during the call.
struct ImageView {
  enum class Format { kGrey, kRgb, kBgr };

  const uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  size_t stride = 0;  // Bytes from one row to the next; 0 if there is no gap between rows.
  Format format = Format::kRgb;
};

// An image that keeps its pixels alive. Copies share them, and they never change.
struct Image : ImageView {
  std::shared_ptr<const void> owner;
};

// A JPEG, PNG, HEIC, WebP, TIFF, BMP or PNM file, upright. What is transparent is laid on a
// background that contrasts with the rest. Throws kBadInput, with the path, for a file that is no
// image, is cut short, or has more than kMaxImagePixels, which is known before it is decoded.
Image LoadImage(const std::filesystem::path& path);

// The same for such a file's bytes.
Image DecodeImage(std::string bytes);

// A camera's pixels, as a ROS image has them.
struct RawImage {
  std::string_view data;
  // rgb8, bgr8, rgba8, bgra8, mono8, bayer_rggb8 and its kin, each also in 16 bits; 8UC1, 8UC3 and
  // 8UC4 in OpenCV's order; yuv422 or uyvy, yuv422_yuy2 or yuyv, nv12 and nv21.
  std::string encoding;
  int width = 0, height = 0;
  size_t step = 0;  // Bytes from one row to the next.
  bool is_big_endian = false;
};

// A copy. Throws kBadInput for another encoding, or a size that does not match the data.
Image ConvertImage(const RawImage& raw);

}  // namespace placegraph
