#include "engine/perception/aim_filter.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"

namespace placegraph {
namespace {

// The grey level that few pixels exceed. An edge has pixels in proportion to the image's side.
double NearlyHighest(const cv::Mat& grey) {
  std::array<size_t, 256> counts = {};
  for (const uint8_t level : cv::Mat_<uint8_t>(grey)) ++counts[level];
  size_t level = counts.size() - 1;
  for (size_t above = counts[level];
       level > 0 && above * 4 <= static_cast<size_t>(std::max(grey.cols, grey.rows));)
    above += counts[--level];
  return static_cast<double>(level);
}

// The strong steps from a pixel to the next, across and down.
std::array<double, 2> EdgesOf(const cv::Mat& grey) {
  cv::Mat across, down;
  cv::absdiff(grey.colRange(1, grey.cols), grey.colRange(0, grey.cols - 1), across);
  cv::absdiff(grey.rowRange(1, grey.rows), grey.rowRange(0, grey.rows - 1), down);
  return {NearlyHighest(across), NearlyHighest(down)};
}

std::string ProblemOfPixels(const cv::Mat& frame) {
  constexpr int kSide = 320, kCoarser = 4;
  // In grey levels. The dullest of 525 frames from real walks has edges of 24, and lights of 64.
  constexpr double kFaintestEdge = 6, kDimmestLight = 35;
  // A sharp edge is as steep at both scales, and a blurred one a quarter as steep at the finer.
  // None of those frames is below 0.37.
  constexpr double kBlurred = 0.35;
  const int longer = std::max(frame.cols, frame.rows);
  const cv::Size size(std::max(2 * kCoarser, frame.cols * kSide / longer),
                      std::max(2 * kCoarser, frame.rows * kSide / longer));
  cv::Mat fine;
  cv::cvtColor(Resize(frame, size), fine, cv::COLOR_BGR2GRAY);
  const cv::Mat coarse = Resize(fine, size / kCoarser);
  const std::array<double, 2> broad = EdgesOf(coarse), sharp = EdgesOf(fine);
  const double light = NearlyHighest(coarse);
  // A dim picture has dim edges.
  if (std::max(broad[0], broad[1]) < std::clamp(light / 5, 2.0, kFaintestEdge)) return "covered";
  if (light < kDimmestLight) return "dark";
  const auto is_blurred = [&](size_t axis) {
    return broad[axis] >= 3 * kFaintestEdge && sharp[axis] < kBlurred * broad[axis];
  };
  return longer >= kSide && (is_blurred(0) || is_blurred(1)) ? "blurred" : "";
}

std::string ProblemOf(const cv::Mat& frame, std::span<const Sign> signs,
                      std::optional<double> pitch) {
  constexpr double kAtFloor = -0.8, kMargin = 0.01;
  if (pitch && *pitch < kAtFloor) return "floor";
  if (signs.empty()) return ProblemOfPixels(frame);
  for (const Sign& sign : signs) {
    const bool is_left = sign.box.x <= kMargin * frame.cols,
               is_right = sign.box.x + sign.box.width >= (1 - kMargin) * frame.cols;
    if (is_left != is_right && (!sign.words.empty() || sign.has_unread))
      return is_left ? "cut_left" : "cut_right";
  }
  return "";
}

}  // namespace

void AimFilter::Update(const cv::Mat& frame, std::span<const Sign> signs,
                       std::optional<double> pitch, double seconds) {
  // One who walks past a sign cuts it off for a moment. Blindness is said again, since silence
  // would pass for a clear way.
  constexpr double kLasting = 1.5, kOver = 0.5, kBlindAgain = 15, kOtherAgain = 45;
  const auto is_blind = [](const std::string& problem) {
    return problem == "covered" || problem == "dark";
  };
  now_ += seconds;
  const std::string found = ProblemOf(frame, signs, pitch);
  const auto is_unusable = [&](const std::string& problem) {
    return is_blind(problem) || problem == "blurred";
  };
  if (found != found_ && !(is_unusable(found) && is_unusable(found_))) found_since_ = now_;
  found_ = found;
  if (now_ - found_since_ < (found.empty() ? kOver : kLasting)) return;
  problem_ = found;
  if (is_known_blind_ && found.empty())
    news_ = "good", is_known_blind_ = false, said_at_.erase("blind");
  if (found.empty()) return;
  const auto [said, is_first] = said_at_.try_emplace(is_blind(found) ? "blind" : found, now_);
  if (!is_first && now_ - said->second < (is_blind(found) ? kBlindAgain : kOtherAgain)) return;
  said->second = now_;
  news_ = found;
  is_known_blind_ = is_known_blind_ || is_blind(found);
}

}  // namespace placegraph
