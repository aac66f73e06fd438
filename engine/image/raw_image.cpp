#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

struct RawEncoding {
  std::string_view names;
  int channels = 1;
  int to_bgr = -1;         // OpenCV's conversion, if one is needed.
  bool is_planar = false;  // Half as many rows again hold the colours.
};

// OpenCV names a Bayer pattern by the second row's second and third pixels.
constexpr auto kRawEncodings = std::to_array<RawEncoding>({
    {"bgr8 bgr16 8UC3", 3},
    {"rgb8 rgb16", 3, cv::COLOR_RGB2BGR},
    {"bgra8 bgra16 8UC4", 4, cv::COLOR_BGRA2BGR},
    {"rgba8 rgba16", 4, cv::COLOR_RGBA2BGR},
    {"mono8 mono16 8UC1", 1, cv::COLOR_GRAY2BGR},
    {"bayer_rggb8 bayer_rggb16", 1, cv::COLOR_BayerBG2BGR},
    {"bayer_bggr8 bayer_bggr16", 1, cv::COLOR_BayerRG2BGR},
    {"bayer_gbrg8 bayer_gbrg16", 1, cv::COLOR_BayerGR2BGR},
    {"bayer_grbg8 bayer_grbg16", 1, cv::COLOR_BayerGB2BGR},
    {"yuv422 uyvy", 2, cv::COLOR_YUV2BGR_UYVY},
    {"yuv422_yuy2 yuyv", 2, cv::COLOR_YUV2BGR_YUY2},
    {"nv12", 1, cv::COLOR_YUV2BGR_NV12, true},
    {"nv21", 1, cv::COLOR_YUV2BGR_NV21, true},
});

}  // namespace

Image ConvertImage(const RawImage& raw) try {
  const auto* kind = std::ranges::find_if(
      kRawEncodings, [&](const RawEncoding& each) { return IsOneOf(raw.encoding, each.names); });
  if (kind == kRawEncodings.end()) {
    Fail(kBadInput, "the encoding \"{}\" is not that of a camera's picture, as rgb8 or mono16 is",
         Printable(raw.encoding.substr(0, 40)));
  }
  CheckSize(raw.width, raw.height);
  const bool is_wide = raw.encoding.ends_with("16");
  const size_t rows = kind->is_planar ? raw.height * size_t{3} / 2 : raw.height;
  const size_t row_bytes = size_t{is_wide ? 2U : 1U} * raw.width * kind->channels;
  // The last row needs no padding. Data that has just four channels for three is mislabelled.
  const size_t size = raw.data.size();
  if (raw.step < row_bytes || size < row_bytes ||
      (rows > 1 && (size - row_bytes) / (rows - 1) < raw.step) ||
      (kind->channels == 3 && raw.step == row_bytes && 3 * size == 4 * rows * row_bytes)) {
    Fail(kBadInput,
         "the image's size does not match its data: {} has {} rows of {} bytes, but the step is {} "
         "and the data has {}",
         raw.encoding, rows, row_bytes, raw.step, size);
  }
  // Copied, since a message's rows need not be aligned.
  cv::Mat image(static_cast<int>(rows), raw.width,
                CV_MAKETYPE(is_wide ? CV_16U : CV_8U, kind->channels));
  for (int row = 0; row < image.rows; ++row)
    std::memcpy(image.ptr(row), raw.data.data() + row * raw.step, row_bytes);
  if (is_wide && raw.is_big_endian != (std::endian::native == std::endian::big)) {
    for (uint16_t& value : cv::Mat_<uint16_t>(image.reshape(1))) value = std::rotl(value, 8);
  }
  if (kind->to_bgr >= 0) cv::cvtColor(image, image, kind->to_bgr);
  return ToImage(ToEightBits(image));
} catch (const cv::Exception&) {
  Fail(kBadInput, "an image in {} cannot be {} x {} pixels", raw.encoding, raw.width, raw.height);
}

}  // namespace placegraph
