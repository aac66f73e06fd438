#include "engine/perception/camera_motion.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

// A round room of 3 m radius with blotchy walls, from `ahead` metres off its centre.
cv::Mat RoundRoom(double lens_degrees, double yaw_degrees, double ahead) {
  static const cv::Mat kWall = [] {
    cv::Mat3b blotches(40, 150), wall;
    cv::RNG(1).fill(blotches, cv::RNG::UNIFORM, 0, 256);
    cv::resize(blotches, wall, {}, 8, 8, cv::INTER_NEAREST);
    return wall;
  }();
  const double focal = 80 / std::tan(lens_degrees * CV_PI / 360);
  cv::Mat2f places(120, 160);
  for (int column = 0; column < places.cols; ++column) {
    const double aside = std::atan((column - 79.5) / focal),
                 bearing = aside + yaw_degrees * CV_PI / 180;
    const double range =
        std::sqrt(9 - std::pow(ahead * std::sin(bearing), 2)) - ahead * std::cos(bearing);
    const double around = std::atan2(range * std::sin(bearing), ahead + range * std::cos(bearing));
    for (int row = 0; row < places.rows; ++row) {
      const double height = range * std::cos(aside) * (row - 59.5) / focal;
      places(row, column) = cv::Vec2d(600 + around * 600 / CV_PI, 160 + height * 200 / CV_PI);
    }
  }
  cv::Mat frame;
  cv::remap(kWall, frame, places, {}, cv::INTER_LINEAR, cv::BORDER_WRAP);
  return frame;
}

int MovesIn(double lens_degrees, double turn_degrees, double stride) {
  CameraMotion motion;
  motion.HasMoved(RoundRoom(lens_degrees, 0, 0), 0.2);
  int moves = 0;
  for (int i = 1; i <= 8; ++i)
    moves += motion.HasMoved(RoundRoom(lens_degrees, i * turn_degrees, i * stride), 0.2) ? 1 : 0;
  return moves;
}

TEST_CASE("a camera that turns has not moved, and one that travels has, however slowly") {
  for (const double lens : {55, 70, 85}) {
    CAPTURE(lens);
    CHECK(MovesIn(lens, 0, 0) == 0);
    CHECK(MovesIn(lens, -12, 0) == 0);
    CHECK(MovesIn(lens, 0, 0.25) == 8);
    CHECK(MovesIn(lens, 0, 0.04) > 0);
  }
}

TEST_CASE("with nothing to go by, a camera may have moved") {
  for (const cv::Size size : {cv::Size(160, 120), cv::Size(4000, 3), cv::Size(1, 1)}) {
    CameraMotion motion;
    for (int i = 0; i < 2; ++i) CHECK(motion.HasMoved(cv::Mat3b(size, {90, 90, 90}), 1));
  }
}

}  // namespace
}  // namespace placegraph
