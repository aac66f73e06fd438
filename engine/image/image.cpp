#include "engine/image/image.hpp"

#include <algorithm>
#include <bit>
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

void CheckSize(int64_t width, int64_t height) {
  if (width <= 0 || height <= 0) Fail(kBadInput, "the image is empty");
  if (width > kMaxImagePixels / height) {
    Fail(kBadInput, "{} x {} pixels is past the limit of {} megapixels", width, height,
         kMaxImagePixels / 1'000'000);
  }
}

cv::Mat ToEightBits(const cv::Mat& image) {
  if (image.depth() == CV_8U) return image;
  // A few pixels may be saturated, by a lamp or a reflector, and must not darken the rest.
  constexpr double kSaturatedShare = 0.001;
  cv::Mat1f values;
  image.reshape(1, 1).convertTo(values, CV_32F);
  cv::patchNaNs(values);
  float* const first = values[0];
  float* const nth = first + values.cols - 1 - static_cast<int>(kSaturatedShare * values.cols);
  std::nth_element(first, nth, first + values.cols);
  // In a picture that is nearly all black, the few bright pixels are its content.
  const double brightest = *nth > 0 ? *nth : *std::max_element(nth, first + values.cols);
  // Cameras store 10 or 12 bits in 16, and floats run to 1 or to 255.
  const auto whole = static_cast<uint64_t>(brightest > 1 ? std::min(brightest, 4e9) : 1);
  cv::Mat bytes;
  image.convertTo(bytes, CV_8U, 255.0 / static_cast<double>(std::bit_ceil(whole + 1) - 1));
  return bytes;
}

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

cv::Mat ToMat(const ImageView& view) {
  CheckSize(view.pixels ? view.width : 0, view.height);
  const int channels = view.format == ImageView::Format::kGrey ? 1 : 3;
  if (view.stride != 0 && view.stride < static_cast<size_t>(view.width) * channels) {
    Fail(kBadInput, "a stride of {} bytes is less than a row of {} pixels", view.stride,
         view.width);
  }
  cv::Mat shared(view.height, view.width, CV_8UC(channels), const_cast<uint8_t*>(view.pixels),
                 view.stride);
  if (view.format == ImageView::Format::kBgr) return shared;
  cv::Mat bgr;
  cv::cvtColor(shared, bgr, channels == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
  return bgr;
}

ImageView ToView(const cv::Mat& image) {
  return {image.data, image.cols, image.rows, image.step,
          image.channels() == 1 ? ImageView::Format::kGrey : ImageView::Format::kBgr};
}

Image ToImage(const cv::Mat& image) {
  return {ToView(image), std::make_shared<const cv::Mat>(image)};
}

Image LoadImage(const std::filesystem::path& path) { return ToImage(ReadImageFile(path)); }

Image DecodeImage(std::string bytes) try {
  return ToImage(Decode(std::move(bytes)));
} catch (const cv::Exception&) {
  Fail(kBadInput, "the image is damaged");
}

cv::Mat Resize(const cv::Mat& image, cv::Size size) {
  // One step for each way, as OpenCV averages only if neither side grows.
  cv::Mat shrunk, resized;
  cv::resize(image, shrunk, {std::min(image.cols, size.width), std::min(image.rows, size.height)},
             0, 0, cv::INTER_AREA);
  if (shrunk.size() == size) return shrunk;
  cv::resize(shrunk, resized, size, 0, 0, cv::INTER_LINEAR);
  return resized;
}

}  // namespace placegraph
