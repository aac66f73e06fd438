#include "engine/image/image.hpp"

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "graph/base/fail.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

std::string Encoded(const std::string& extension, const cv::Mat& image) {
  std::vector<uint8_t> bytes;
  REQUIRE(cv::imencode(extension, image, bytes));
  return {bytes.begin(), bytes.end()};
}

cv::Mat Loaded(std::string_view bytes) { return ReadImageFile(TempFolder().Write("photo", bytes)); }

cv::Mat Noise() {
  cv::Mat3b image(30, 50);
  cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
  return image;
}

TEST_CASE("every image format loads whole, and is refused by name when cut anywhere") {
  for (const std::string extension : {".jpg", ".png", ".webp", ".tiff", ".bmp", ".ppm"}) {
    CAPTURE(extension);
    const std::string bytes = Encoded(extension, Noise());
    REQUIRE(Loaded(bytes).size() == cv::Size(50, 30));
    if (extension != ".jpg") CHECK(cv::norm(Loaded(bytes), Noise()) == 0);
    for (size_t size = 0; size < bytes.size() - 20; size += 1 + size / 2) {
      CheckFails(kBadInput, "photo: ", [&] { Loaded(bytes.substr(0, size)); });
    }
  }
}

TEST_CASE("grey, 16-bit and 12-bit images become 8-bit BGR") {
  const auto pixel = [](const cv::Mat& image) {
    return Loaded(Encoded(".png", image)).at<cv::Vec3b>(0, 0);
  };
  CHECK(pixel(cv::Mat1b(1, 1, 90)) == cv::Vec3b(90, 90, 90));
  CHECK(pixel(cv::Mat3w(1, 1, cv::Vec3w(0, 100 * 257, 65535))) == cv::Vec3b(0, 100, 255));
  CHECK(pixel(cv::Mat3w(1, 1, cv::Vec3w(0, 819, 4095))) == cv::Vec3b(0, 51, 255));
  cv::Mat1w infrared(110, 110, 341);
  infrared.row(1) = 1023;
  infrared({50, 50, 3, 3}) = 65535;
  CHECK(pixel(infrared) == cv::Vec3b(85, 85, 85));
}

TEST_CASE("a BMP's fourth byte is no alpha unless a mask says so") {
  using namespace std::string_literals;
  const std::string file =
      "BM\x46\0\0\0\0\0\0\0\x42\0\0\0"                   // Its size, and where the pixel is.
      "\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x20\0\3\0\0\0"s +  // 1 x 1, 32 bits, with masks.
      std::string(20, 0) +
      "\0\0\xff\0\0\xff\0\0\xff\0\0\0\x0a\x14\x1e\0"s;
  CHECK(Loaded(file).at<cv::Vec3b>(0, 0) == cv::Vec3b(10, 20, 30));
}

TEST_CASE("a HEIC whose EXIF also describes its HDR version, as from iOS 18, is read") {
  CHECK(ReadImageFile(PLACEGRAPH_ROOT "/tests/image/ios18.heic").size() == cv::Size(640, 360));
}

TEST_CASE("an icon whose shape is in its alpha channel stays visible") {
  for (const uint8_t ink : {0, 255}) {
    cv::Mat4b icon(1, 2, cv::Vec4b(ink, ink, ink, 0));
    icon(0, 1)[3] = 255;
    const cv::Mat3b image = Loaded(Encoded(".png", icon));
    CHECK(image(0, 0) == cv::Vec3b::all(255 - ink));
    CHECK(image(0, 1) == cv::Vec3b::all(ink));
  }
}

TEST_CASE("a photo is turned upright by each EXIF orientation, as OpenCV's own reader turns it") {
  using namespace std::string_literals;
  for (char orientation = 0; orientation <= 9; ++orientation) {
    const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01"s +
                             "\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s;
    const TempFolder folder;
    const auto path = folder.Write("photo.jpg", Encoded(".jpg", Noise()).insert(2, exif));
    const cv::Mat image = ReadImageFile(path);
    REQUIRE(image.cols == (orientation >= 5 && orientation <= 8 ? 30 : 50));
    CHECK(cv::norm(image, cv::imread(path)) == 0);
  }
}

TEST_CASE("an image past the pixel limit is refused from its header") {
  std::string jpeg = Encoded(".jpg", Noise());
  jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\x4e\x20\x75\x30");
  CheckFails(kBadInput, "30000 x 20000 pixels is past the limit", [&] { Loaded(jpeg); });
}

TEST_CASE("a view's format and stride are obeyed") {
  const uint8_t pixels[] = {1, 2, 3, 99, 4, 5, 6, 99};
  using enum ImageView::Format;
  CHECK(ToMat({pixels, 1, 2, 4, kRgb}).at<cv::Vec3b>(1, 0) == cv::Vec3b(6, 5, 4));
  CHECK(ToMat({pixels, 1, 2, 4, kBgr}).at<cv::Vec3b>(1, 0) == cv::Vec3b(4, 5, 6));
  CHECK(ToMat({pixels, 2, 2, 0, kGrey}).at<cv::Vec3b>(1, 0) == cv::Vec3b(3, 3, 3));
  CheckFails(kBadInput, "stride", [&] { ToMat({pixels, 2, 1, 4, kRgb}); });
  CheckFails(kBadInput, "empty", [&] { ToMat({nullptr, 2, 1}); });
}

}  // namespace
}  // namespace placegraph
