#include "engine/image/image.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/image/heif.hpp"
#include "engine/image/image_header.hpp"
#include "engine/image/jpeg_check.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"

namespace placegraph {
namespace {

// Icons are often one colour throughout, with their shape in the alpha channel alone.
cv::Mat FlattenAlpha(const cv::Mat& bgra) {
  cv::Mat alpha;
  cv::extractChannel(bgra, alpha, 3);
  const cv::Scalar foreground = cv::mean(bgra, alpha > 127);
  const int background = foreground[0] + foreground[1] + foreground[2] > 3 * 200 ? 0 : 255;
  cv::Mat3b flat(bgra.size());
  std::transform(bgra.begin<cv::Vec4b>(), bgra.end<cv::Vec4b>(), flat.begin(), [&](cv::Vec4b in) {
    const auto mix = [&](int c) -> uint8_t {
      return (in[c] * in[3] + background * (255 - in[3])) / 255;
    };
    return cv::Vec3b(mix(0), mix(1), mix(2));
  });
  return flat;
}

cv::Mat Upright(cv::Mat image, int64_t orientation) {
  if (orientation < 2 || orientation > 8) return image;
  if (orientation > 4) image = image.t();
  // 2 and 6 then need a mirror image, 4 and 8 are upside down, and 3 and 7 are both.
  constexpr int kFlips[] = {0, 0, 1, -1};
  if (orientation != 5) cv::flip(image, image, kFlips[orientation % 4]);
  return image;
}

cv::Mat Decode(std::string bytes) {
  if (IsHeif(bytes)) return DecodeHeif(std::move(bytes), CheckSize);
  const ImageHeader header = ReadImageHeader(bytes);
  CheckSize(header.width, header.height);
  if (header.unmarked_end > 0) {
    bytes.replace(header.unmarked_end, std::string::npos, "\xff\xd9");
    if (!HasAllPixels(bytes)) Fail(kBadInput, "the image is cut short");
  }
  ResetTiffOrientation(bytes);
  const cv::_InputArray encoded(reinterpret_cast<const uint8_t*>(bytes.data()),
                                static_cast<int>(bytes.size()));
  // This keeps the alpha channel, and makes OpenCV ignore the orientation.
  cv::Mat image = cv::imdecode(encoded, cv::IMREAD_UNCHANGED);
  if (image.empty()) Fail(kBadInput, "the image is damaged or cut short");
  image = ToEightBits(image);
  if (image.channels() == 4 && header.is_opaque) cv::cvtColor(image, image, cv::COLOR_BGRA2BGR);
  if (image.channels() == 4) image = FlattenAlpha(image);
  if (image.channels() != 3) cv::cvtColor(image, image, cv::COLOR_GRAY2BGR);
  return Upright(image, header.orientation);
}

}  // namespace

cv::Mat ReadImageFile(const std::filesystem::path& path) {
  std::string bytes = ReadFile(path);
  try {
    return Decode(std::move(bytes));
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", path.string(), error.what());
  } catch (const cv::Exception& error) {
    Fail(kBadInput, "{}: the image cannot be decoded ({})", path.string(), error.err);
  }
}

Image LoadImage(const std::filesystem::path& path) { return ToImage(ReadImageFile(path)); }

Image DecodeImage(std::string bytes) try {
  return ToImage(Decode(std::move(bytes)));
} catch (const cv::Exception&) {
  Fail(kBadInput, "the image is damaged");
}

}  // namespace placegraph
