#include "engine/perception/camera_motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "engine/image/image.hpp"

namespace placegraph {
namespace {

constexpr double kMotionPeriod = 0.199;  // In seconds.
// Lengths are in pixels of a copy whose longer side is this.
constexpr int kMotionSide = 128, kPatchRadius = 4, kMaxCorners = 60;
constexpr double kMinCorrelation = 0.8;
// Of the longer side: lenses from 90 to 42 degrees.
constexpr std::array kFocalLengths = {0.5, 0.62, 0.75, 0.95, 1.3};
// A match fits a rotation within the first distance. Beyond the second it is a wrong match, and
// between them it shows parallax.
constexpr double kFitPixels = 1.2, kWrongPixels = 8;
constexpr int kMinFitting = 6, kMaxTrials = 150;
constexpr double kMinFittingShare = 0.7, kMinBaseline = 15, kAnchorTurnDegrees = 5;

struct CornerMatch {
  cv::Point2d from, to;  // From the image's centre.
};

std::vector<CornerMatch> MatchCorners(const cv::Mat& before, const cv::Mat& after) {
  constexpr int kPatch = 2 * kPatchRadius + 1;
  if (std::min(before.rows, before.cols) <= kPatch) return {};
  cv::Mat inside = cv::Mat::zeros(before.size(), CV_8U), scores;
  inside({kPatchRadius, kPatchRadius, before.cols - 2 * kPatchRadius,
          before.rows - 2 * kPatchRadius}) = 1;
  std::vector<cv::Point> corners;
  cv::goodFeaturesToTrack(before, corners, kMaxCorners, 0.01, 6, inside);
  const cv::Point radius(kPatchRadius, kPatchRadius);
  const cv::Point2d centre((before.cols - 1) / 2.0, (before.rows - 1) / 2.0);
  std::vector<CornerMatch> matches;
  for (const cv::Point corner : corners) {
    cv::matchTemplate(after, before({corner - radius, cv::Size(kPatch, kPatch)}), scores,
                      cv::TM_CCOEFF_NORMED);
    double score = 0;
    cv::Point found;
    cv::minMaxLoc(scores, nullptr, &score, nullptr, &found);
    if (score > kMinCorrelation)
      matches.push_back({cv::Point2d(corner) - centre, cv::Point2d(found + radius) - centre});
  }
  return matches;
}

// As rows: three axes that two rays fix.
cv::Matx33d AxesOf(const cv::Vec3d& a, const cv::Vec3d& b) {
  const cv::Vec3d u = cv::normalize(a + b), v = cv::normalize(a - b), w = u.cross(v);
  return {u[0], u[1], u[2], v[0], v[1], v[2], w[0], w[1], w[2]};
}

struct Turn {
  int fitting = 0, plausible = 0;  // Of the matches.
  double degrees = 0;
};

// Tries the rotation that each pair of matches gives, if it keeps the angle between them.
void FindTurn(const std::vector<CornerMatch>& matches, double focal, Turn& best) {
  std::vector<cv::Vec3d> from, to;
  for (const CornerMatch& match : matches) {
    from.push_back(cv::normalize(cv::Vec3d(match.from.x, match.from.y, focal)));
    to.push_back(cv::normalize(cv::Vec3d(match.to.x, match.to.y, focal)));
  }
  int trials = 0;
  for (size_t i = 0; i < from.size(); ++i) {
    for (size_t j = i + 1; j < from.size() && trials < kMaxTrials; ++j) {
      const double apart = focal * cv::norm(from[i] - from[j]);
      if (apart < kMinBaseline || std::abs(apart - focal * cv::norm(to[i] - to[j])) >= 1) continue;
      ++trials;
      const cv::Matx33d rotation = AxesOf(to[i], to[j]).t() * AxesOf(from[i], from[j]);
      Turn turn = {.degrees = std::acos(std::min(1.0, rotation(2, 2))) * 180 / CV_PI};
      for (size_t k = 0; k < from.size(); ++k) {
        const double error = focal * cv::norm(rotation * from[k] - to[k]);
        turn.fitting += error < kFitPixels ? 1 : 0;
        turn.plausible += error < kWrongPixels ? 1 : 0;
      }
      if (turn.fitting > best.fitting) best = turn;
    }
  }
}

}  // namespace

bool CameraMotion::HasMoved(const cv::Mat& frame, double seconds) {
  unchecked_seconds_ += seconds;
  if (!anchor_.empty() && unchecked_seconds_ < kMotionPeriod) return has_moved_;
  unchecked_seconds_ = 0;
  const int longer = std::max(frame.cols, frame.rows);
  cv::Mat grey;
  cv::cvtColor(Resize(frame, {std::max(1, frame.cols * kMotionSide / longer),
                              std::max(1, frame.rows * kMotionSide / longer)}),
               grey, cv::COLOR_BGR2GRAY);
  Turn turn;
  if (anchor_.size() == grey.size()) {
    const std::vector<CornerMatch> matches = MatchCorners(anchor_, grey);
    for (const double focal : kFocalLengths) FindTurn(matches, focal * kMotionSide, turn);
  }
  has_moved_ = turn.fitting < kMinFitting || turn.fitting < kMinFittingShare * turn.plausible;
  if (has_moved_ || turn.degrees > kAnchorTurnDegrees) anchor_ = grey;
  return has_moved_;
}

}  // namespace placegraph
