#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace placegraph::signs {

// A box that may slope and lean. data/recipes/signs/frames.py cuts the networks' examples in the
// same way.
struct Patch {
  static constexpr double kMaxSkew = 0.8;  // Between its angle and its lean.

  cv::Point2d middle;
  double width = 0;
  double height = 0;
  double angle = 0;  // Of its base, clockwise in radians.
  double lean = 0;   // Of its sides, clockwise from the vertical.

  // The point at these shares of its width and height from the middle.
  cv::Point2d At(double across, double down) const;

  // A point's offset from the middle in pixels, along the patch's own axes.
  cv::Point2d Offset(cv::Point2d point) const;

  std::array<cv::Point2f, 4> Corners() const;
  cv::Rect Bounds() const;
  double Area() const { return width * height; }

  Patch Zoomed(double zoom) const { return {middle, zoom * width, zoom * height, angle, lean}; }

  // With the margins that the networks expect.
  Patch AroundText() const;
  Patch AroundSymbol() const;

  // Straightened, and stretched to `size`.
  cv::Mat Cut(const cv::Mat& image, cv::Size size) const;
};

// The share of `part` that lies in `whole`.
double ShareInside(const Patch& part, const Patch& whole);

// Whether most of either lies in the other.
bool MostlyOverlap(const Patch& a, const Patch& b);

// From its ends to the nearer side of a frame, in multiples of its height.
double SideMargin(const Patch& patch, int frame_width);

}  // namespace placegraph::signs
