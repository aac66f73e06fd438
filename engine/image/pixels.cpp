// The part of image.hpp that needs no codec.
#include <algorithm>
#include <array>
#include <bit>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "graph/base/fail.hpp"

namespace placegraph {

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

cv::Mat Resize(const cv::Mat& image, cv::Size size) {
  // One step for each way, as OpenCV averages only if neither side grows.
  cv::Mat shrunk, resized;
  cv::resize(image, shrunk, {std::min(image.cols, size.width), std::min(image.rows, size.height)},
             0, 0, cv::INTER_AREA);
  if (shrunk.size() == size) return shrunk;
  cv::resize(shrunk, resized, size, 0, 0, cv::INTER_LINEAR);
  return resized;
}

cv::Mat ToBlob(const cv::Mat& image, double scale, double mean, bool swaps_red_and_blue) {
  const std::array sizes = {1, image.channels(), image.rows, image.cols};
  cv::Mat blob(sizes.size(), sizes.data(), CV_32F);
  std::vector<cv::Mat> planes;
  cv::split(image, planes);
  if (swaps_red_and_blue) std::ranges::reverse(planes);
  for (int i = 0; i < image.channels(); ++i)
    planes[i].convertTo(cv::Mat(image.size(), CV_32F, blob.ptr(0, i)), CV_32F, scale,
                        -mean * scale);
  return blob;
}

}  // namespace placegraph
