#include "engine/perception/signs/strokes.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

namespace placegraph::signs {
namespace {

// Upright strokes make sharp steps from one column's mean to the next.
double Sharpness(const cv::Mat& frame, const Patch& line) {
  constexpr int kRows = 16;
  const int columns =
      std::clamp(cvRound(kRows * line.width / line.height), kRows, kRows * kRows * 2);
  cv::Mat means;
  cv::reduce(line.Cut(frame, {columns, kRows}), means, 0, cv::REDUCE_AVG, CV_32F);
  return cv::norm(means.colRange(1, columns), means.colRange(0, columns - 1), cv::NORM_L2SQR);
}

}  // namespace

double LeanOfStrokes(const cv::Mat& frame, const Patch& line) {
  constexpr int kSteps = 8;
  constexpr double kMinPeakToMedian = 1.6;
  Patch tried = line;
  tried.width += line.height / 2;
  std::vector<std::pair<double, double>> leans;
  for (int step = -kSteps; step <= kSteps; ++step) {
    tried.lean = line.angle + Patch::kMaxSkew * step / kSteps;
    leans.emplace_back(Sharpness(frame, tried), tried.lean);
  }
  std::ranges::sort(leans);
  return leans.back().first > kMinPeakToMedian * leans[kSteps].first ? leans.back().second
                                                                     : line.lean;
}

}  // namespace placegraph::signs
