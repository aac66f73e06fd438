#include <string>
#include <vector>

#include "engine/image/image.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Bytes = std::vector<uint8_t>;

// 8 x 8 pixels. Its rows alternate between two patterns, and end with two spare bytes.
std::string Tiled(const Bytes& even, const Bytes& odd, size_t row_bytes) {
  std::string data;
  for (int row = 0; row < 8; ++row) {
    for (size_t i = 0; i < row_bytes; ++i)
      data += static_cast<char>((row % 2 == 0 ? even : odd)[i % even.size()]);
    data += "??";
  }
  return data;
}

TEST_CASE("every encoding of a camera gives the same orange") {
  constexpr uint8_t kR = 240, kG = 120, kB = 20;
  constexpr uint8_t kY = 140, kU = 66, kV = 188;  // By ITU-R BT.601, in video range.
  struct Case {
    std::string encoding;
    size_t row_bytes;
    Bytes even, odd;  // `odd` is empty if the rows are alike.
    bool is_big_endian = false;
  };
  const std::vector<Case> cases = {{"rgb8", 24, {kR, kG, kB}},
                                   {"8UC3", 24, {kB, kG, kR}},
                                   {"bgra8", 32, {kB, kG, kR, 1}},
                                   {"rgba8", 32, {kR, kG, kB, 1}},
                                   {"rgb16", 48, {1, kR, 1, kG, 1, kB}},
                                   {"bayer_rggb8", 8, {kR, kG}, {kG, kB}},
                                   {"bayer_bggr8", 8, {kB, kG}, {kG, kR}},
                                   {"bayer_gbrg8", 8, {kG, kB}, {kR, kG}},
                                   {"bayer_grbg8", 8, {kG, kR}, {kB, kG}},
                                   {"bayer_rggb16", 16, {kR, 1, kG, 1}, {kG, 1, kB, 1}, true},
                                   {"yuv422", 16, {kU, kY, kV, kY}},
                                   {"yuv422_yuy2", 16, {kY, kU, kY, kV}}};
  for (const Case& each : cases) {
    INFO(each.encoding);
    const auto& [encoding, row_bytes, even, odd, is_big_endian] = each;
    const std::string data = Tiled(even, odd.empty() ? even : odd, row_bytes);
    const Image image = ConvertImage({data, encoding, 8, 8, row_bytes + 2, is_big_endian});
    CHECK(cv::norm(cv::Vec3d(ToMat(image).at<cv::Vec3b>(4, 4)) - cv::Vec3d(20, 120, 240)) < 4);
    CHECK_NOTHROW(ConvertImage(
        {std::string_view(data).substr(0, data.size() - 2), encoding, 8, 8, row_bytes + 2}));
    CHECK_THROWS_AS(ConvertImage({data, encoding, 8, 9, row_bytes + 2}), Error);
    CHECK_THROWS_AS(ConvertImage({data, encoding, 8, 8, row_bytes - 1}), Error);
  }
  const std::string planes = "\x8c\x8c\x8c\x8c\xbc\x42";
  const Image planar = ConvertImage({planes, "nv21", 2, 2, 2});
  CHECK(cv::norm(cv::Vec3d(ToMat(planar).at<cv::Vec3b>(1, 1)) - cv::Vec3d(20, 120, 240)) < 4);
  CHECK_THROWS_AS(ConvertImage({planes, "16UC1", 1, 1, 2}), Error);
}

}  // namespace
}  // namespace placegraph
