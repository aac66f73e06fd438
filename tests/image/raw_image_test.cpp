#include <string>

#include "engine/image/image.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

// 8 x 8 pixels. Its rows alternate between two patterns, and end with two spare bytes.
std::string Tiled(const std::string& even, const std::string& odd, size_t row_bytes) {
  std::string data;
  for (int row = 0; row < 8; ++row) {
    for (size_t i = 0; i < row_bytes; ++i) data += (row % 2 == 0 ? even : odd)[i % even.size()];
    data += "??";
  }
  return data;
}

TEST_CASE("every encoding of a camera gives the same orange") {
  const std::string r = "\xf0", g = "\x78", b = "\x14";
  // By ITU-R BT.601, in video range.
  const std::string y = "\x8c", u = "\x42", v = "\xbc";
  struct Case {
    std::string encoding, even, odd;
    size_t row_bytes;
    bool is_big_endian = false;
  };
  const std::string low = "\x01";
  for (const auto& [encoding, even, odd, row_bytes, is_big_endian] :
       std::vector<Case>{{"rgb8", r + g + b, r + g + b, 24},
                         {"8UC3", b + g + r, b + g + r, 24},
                         {"bgra8", b + g + r + low, b + g + r + low, 32},
                         {"rgba8", r + g + b + low, r + g + b + low, 32},
                         {"rgb16", low + r + low + g + low + b, low + r + low + g + low + b, 48},
                         {"bayer_rggb8", r + g, g + b, 8},
                         {"bayer_bggr8", b + g, g + r, 8},
                         {"bayer_gbrg8", g + b, r + g, 8},
                         {"bayer_grbg8", g + r, b + g, 8},
                         {"bayer_rggb16", r + low + g + low, g + low + b + low, 16, true},
                         {"yuv422", u + y + v + y, u + y + v + y, 16},
                         {"yuv422_yuy2", y + u + y + v, y + u + y + v, 16}}) {
    CAPTURE(encoding);
    const std::string data = Tiled(even, odd, row_bytes);
    const Image image = ConvertImage({data, encoding, 8, 8, row_bytes + 2, is_big_endian});
    CHECK(cv::norm(cv::Vec3d(ToMat(image).at<cv::Vec3b>(4, 4)) - cv::Vec3d(20, 120, 240)) < 4);
    CHECK_THROWS_AS(ConvertImage({data, encoding, 8, 9, row_bytes + 2}), Error);
    CHECK_THROWS_AS(ConvertImage({data, encoding, 8, 8, row_bytes - 1}), Error);
  }
  const std::string planes = std::string(4, y[0]) + v + u;
  const Image planar = ConvertImage({planes, "nv21", 2, 2, 2});
  CHECK(cv::norm(cv::Vec3d(ToMat(planar).at<cv::Vec3b>(1, 1)) - cv::Vec3d(20, 120, 240)) < 4);
  CHECK_THROWS_AS(ConvertImage({planes, "16UC1", 1, 1, 2}), Error);
}

}  // namespace
}  // namespace placegraph
