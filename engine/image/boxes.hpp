#pragma once

#include <algorithm>
#include <opencv2/core/types.hpp>

#include "placegraph/image.hpp"

namespace placegraph {

inline cv::Rect ToRect(const Box& box) { return {box.x, box.y, box.width, box.height}; }
inline Box ToBox(const cv::Rect& box) { return {box.x, box.y, box.width, box.height}; }

inline cv::Point2d Middle(const cv::Rect& box) {
  return {box.x + box.width / 2.0, box.y + box.height / 2.0};
}

inline int LongerSide(const cv::Rect& box) { return std::max(box.width, box.height); }

// The space between two boxes along one axis; negative where they overlap.
inline int GapAcross(const cv::Rect& a, const cv::Rect& b) {
  return std::max(a.x - b.br().x, b.x - a.br().x);
}
inline int GapDown(const cv::Rect& a, const cv::Rect& b) {
  return std::max(a.y - b.br().y, b.y - a.br().y);
}

// The share of `part` that lies in `whole`.
inline double ShareInside(const cv::Rect& part, const cv::Rect& whole) {
  return static_cast<double>((part & whole).area()) / std::max(part.area(), 1);
}

// Intersection over union.
inline double Overlap(const cv::Rect2d& a, const cv::Rect2d& b) {
  return 1 - cv::jaccardDistance(a, b);
}

}  // namespace placegraph
