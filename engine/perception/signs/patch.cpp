#include "engine/perception/signs/patch.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"

namespace placegraph::signs {
namespace {

// The second is so long that a height is measured square to the base.
cv::Matx22d Axes(const Patch& patch) {
  const double length = 1 / std::cos(patch.lean - patch.angle);
  return {std::cos(patch.angle), -std::sin(patch.lean) * length, std::sin(patch.angle),
          std::cos(patch.lean) * length};
}

}  // namespace

cv::Point2d Patch::At(double across, double down) const {
  return middle + Axes(*this) * cv::Point2d(across * width, down * height);
}

cv::Point2d Patch::Offset(cv::Point2d point) const { return Axes(*this).inv() * (point - middle); }

std::array<cv::Point2f, 4> Patch::Corners() const {
  return {At(-0.5, -0.5), At(0.5, -0.5), At(0.5, 0.5), At(-0.5, 0.5)};
}

cv::Rect Patch::Bounds() const { return cv::boundingRect(Corners()); }

Patch Patch::AroundText() const {
  return {middle, width + 0.8 * height, 1.8 * height, angle, lean};
}

Patch Patch::AroundSymbol() const {
  constexpr double kMargin = 1.3, kMaxOblong = 1.3;
  const double least = std::max(width, height) / kMaxOblong;
  return {middle, kMargin * std::max(width, least), kMargin * std::max(height, least), angle, lean};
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

double SideMargin(const Patch& patch, int frame_width) {
  return std::min(patch.At(-0.5, 0).x, frame_width - patch.At(0.5, 0).x) / patch.height;
}

}  // namespace placegraph::signs
