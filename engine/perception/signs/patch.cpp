#include "engine/perception/signs/patch.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"

namespace placegraph::signs {
namespace {

// A slope may come from a tilted camera, or from one at the side, which keeps uprights upright. So
// the second axis is halfway between.
cv::Matx22d Axes(double angle) {
  return {std::cos(angle), -std::tan(angle / 2), std::sin(angle), 1};
}

}  // namespace

cv::Point2d Patch::At(double across, double down) const {
  return middle + Axes(angle) * cv::Point2d(across * width, down * height);
}

cv::Point2d Patch::Offset(cv::Point2d point) const { return Axes(angle).inv() * (point - middle); }

std::array<cv::Point2f, 4> Patch::Corners() const {
  return {At(-0.5, -0.5), At(0.5, -0.5), At(0.5, 0.5), At(-0.5, 0.5)};
}

cv::Rect Patch::Bounds() const { return cv::boundingRect(Corners()); }

Patch Patch::AroundText() const { return {middle, width + 0.8 * height, 1.8 * height, angle}; }

Patch Patch::AroundSymbol() const {
  constexpr double kMargin = 1.3, kMostOblong = 1.3;
  const double least = std::max(width, height) / kMostOblong;
  return {middle, kMargin * std::max(width, least), kMargin * std::max(height, least), angle};
}

cv::Mat Patch::Cut(const cv::Mat& image, cv::Size size) const {
  const cv::Size fine = size * std::clamp(cvRound(height / size.height), 1, 4);
  const cv::Point2d across = (At(1, 0) - middle) / fine.width,
                    down = (At(0, 1) - middle) / fine.height;
  const cv::Point2d origin = At(-0.5, -0.5) + (across + down) / 2 - cv::Point2d(0.5, 0.5);
  cv::Mat cut;
  cv::warpAffine(image, cut, cv::Matx23d(across.x, down.x, origin.x, across.y, down.y, origin.y),
                 fine, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return Resize(cut, size);
}

double ShareInside(const Patch& part, const Patch& whole) {
  if ((part.Bounds() & whole.Bounds()).empty()) return 0;
  std::vector<cv::Point2f> common;
  return std::max(0.F, cv::intersectConvexConvex(part.Corners(), whole.Corners(), common)) /
         part.Area();
}

bool MostlyOverlap(const Patch& a, const Patch& b) {
  return std::max(ShareInside(a, b), ShareInside(b, a)) > 0.5;
}

bool IsNearSide(const Patch& patch, double heights, int frame_width) {
  return patch.At(-0.5, 0).x < heights * patch.height ||
         patch.At(0.5, 0).x > frame_width - heights * patch.height;
}

}  // namespace placegraph::signs
