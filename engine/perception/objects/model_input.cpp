#include "engine/perception/objects/model_input.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"

namespace placegraph::detection {
namespace {

cv::Size Scaled(cv::Size size, double gain) {
  return {std::max(1, cvRound(size.width * gain)), std::max(1, cvRound(size.height * gain))};
}

cv::Size SizeOr(const Shape& shape, cv::Size usual) {
  return {shape[3] > 0 ? static_cast<int>(shape[3]) : usual.width,
          shape[2] > 0 ? static_cast<int>(shape[2]) : usual.height};
}

cv::Mat UnitRgb(const cv::Mat& bgr) {
  cv::Mat rgb;
  cv::cvtColor(bgr, rgb, cv::COLOR_BGR2RGB);
  rgb.convertTo(rgb, CV_32F, 1.0 / 255);
  return rgb;
}

}  // namespace

ModelInput ModelInput::Letterboxed(const cv::Mat& frame, const Shape& shape) {
  const cv::Size size = SizeOr(shape, {640, 640});
  const cv::Size inner =
      Scaled(frame.size(), std::min(1.0 * size.width / frame.cols, 1.0 * size.height / frame.rows));
  const cv::Rect roi({(size.width - inner.width) / 2, (size.height - inner.height) / 2}, inner);
  const cv::Mat padded(size, CV_8UC3, cv::Scalar::all(114));
  Resize(frame, inner).copyTo(padded(roi));
  return {ToBlob(UnitRgb(padded)), frame.size(), roi};
}

ModelInput ModelInput::Stretched(const cv::Mat& frame, const Shape& shape, cv::Size usual,
                                 Scaling scaling) {
  const cv::Size size = SizeOr(shape, usual);
  cv::Mat rgb = UnitRgb(Resize(frame, size));
  if (scaling == Scaling::kImageNet) {
    cv::divide(rgb - cv::Scalar(0.485, 0.456, 0.406), cv::Scalar(0.229, 0.224, 0.225), rgb);
  }
  return {ToBlob(rgb), frame.size(), {{}, size}};
}

Box ModelInput::InFrame(const cv::Rect2d& box) const {
  const auto corner = [&](cv::Point2d point) {
    const auto along = [](double share, int size) {
      return share > 0 ? cvRound(std::min(share, 1.0) * size) : 0;
    };
    return cv::Point(along((point.x - roi_.x) / roi_.width, frame_.width),
                     along((point.y - roi_.y) / roi_.height, frame_.height));
  };
  return ToBox(cv::Rect(corner(box.tl()), corner(box.br())));
}

}  // namespace placegraph::detection
