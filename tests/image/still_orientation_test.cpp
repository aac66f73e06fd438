#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "engine/image/image.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using namespace std::string_literals;

// By EXIF orientation, from 1: the corners in the order of reading, where the file has a, b, c, d.
constexpr std::string_view kCorners[] = {"abcd", "badc", "dcba", "cdab",
                                         "acbd", "cadb", "dbca", "bdac"};
constexpr int kWidth = 48, kHeight = 32;

cv::Mat1b Stored() {
  cv::Mat1b image;
  image.create(kHeight, kWidth);
  image.forEach([](uint8_t& grey, const int* at) {
    grey = 32 + 64 * (2 * (at[0] >= kHeight / 2) + (at[1] >= kWidth / 2));
  });
  return image;
}

void CheckUpright(const std::string& bytes, int orientation) {
  CAPTURE(orientation);
  const cv::Mat3b image = ReadImageFile(TempFolder().Write("photo", bytes));
  REQUIRE(image.cols == (orientation > 4 ? kHeight : kWidth));
  std::string corners;
  for (const int y : {2, image.rows - 3}) {
    for (const int x : {2, image.cols - 3}) corners += "abcd"[image(y, x)[0] / 64];
  }
  CHECK(corners == kCorners[orientation - 1]);
}

std::string Little(uint32_t number, size_t size) {
  return std::string{char(number), char(number >> 8), char(number >> 16), char(number >> 24)}
      .substr(0, size);
}

// A TIFF header and directory of 16-bit values, with `data` between them, at offset 8.
std::string Tiff(const std::vector<std::pair<int, int>>& tags, const std::string& data = "") {
  std::string bytes = "II*\0"s + Little(8 + data.size(), 4) + data + Little(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    bytes += Little(tag, 2) + Little(3, 2) + Little(1, 4) + Little(value, 4);
  }
  return bytes + Little(0, 4);
}

std::string Encoded(const std::string& extension) {
  std::vector<uint8_t> bytes;
  REQUIRE(cv::imencode(extension, Stored(), bytes));
  return {bytes.begin(), bytes.end()};
}

std::string PngChunk(const std::string& type_and_data) {
  uint32_t crc = UINT32_MAX;
  for (const uint8_t byte : type_and_data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2) * 0xedb88320;
  }
  const std::string size = Little(type_and_data.size() - 4, 4), check = Little(~crc, 4);
  return std::string(size.rbegin(), size.rend()) + type_and_data +
         std::string(check.rbegin(), check.rend());
}

TEST_CASE("JPEG, PNG and WebP photos are turned and mirrored by each EXIF orientation") {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = Tiff({{274, orientation}});
    CheckUpright(Encoded(".jpg").insert(2, "\xff\xe1\0\x22"s + "Exif\0\0"s + exif), orientation);
    CheckUpright(Encoded(".png").insert(33, PngChunk("eXIf" + exif)), orientation);
    const std::string webp = "WEBPVP8X" + Little(10, 4) + Little(8, 4) + Little(kWidth - 1, 3) +
                             Little(kHeight - 1, 3) + Encoded(".webp").substr(12) + "EXIF" +
                             Little(exif.size(), 4) + exif;
    CheckUpright("RIFF" + Little(webp.size(), 4) + webp, orientation);
  }
}

TEST_CASE("a TIFF photo is turned and mirrored by each orientation, in a strip or in tiles") {
  const cv::Mat1b stored = Stored();
  const auto bytes_of = [](const cv::Mat1b& part, int depth) {
    std::string bytes;
    for (const uint8_t grey : part) bytes.append(depth / 8, char(grey));
    return bytes;
  };
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const int depth : {8, 16}) {
      CAPTURE(depth);
      const std::string pixels = bytes_of(stored, depth);
      CheckUpright(Tiff({{256, kWidth},
                         {257, kHeight},
                         {258, depth},
                         {262, 1},
                         {273, 8},
                         {274, orientation},
                         {278, kHeight},
                         {279, pixels.size()}},
                        pixels),
                   orientation);

      // Two tiles side by side. The second is only half used.
      cv::Mat1b wider;
      cv::copyMakeBorder(stored, wider, 0, 0, 0, 16, cv::BORDER_CONSTANT);
      const std::string left = bytes_of(wider.colRange(0, 32), depth);
      const int size = left.size();
      std::string tiled = Tiff({{256, kWidth},
                                {257, kHeight},
                                {258, depth},
                                {262, 1},
                                {274, orientation},
                                {322, 32},
                                {323, 32},
                                {324, 8 | (8 + size) << 16},
                                {325, size | size << 16}},
                               left + bytes_of(wider.colRange(32, 64), depth));
      // The last two tags have two values each.
      tiled[tiled.size() - 12] = tiled[tiled.size() - 24] = 2;
      CheckUpright(tiled, orientation);
    }
  }
}

}  // namespace
}  // namespace placegraph
