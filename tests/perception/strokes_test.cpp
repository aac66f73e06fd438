#include "engine/perception/signs/strokes.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

TEST_CASE("strokes tell a rolled line from one that is seen at a slant") {
  cv::Mat3b level(300, 300, cv::Vec3b(240, 240, 240));
  cv::putText(level, "HALL B", {95, 161}, cv::FONT_HERSHEY_SIMPLEX, 1, {}, 2, cv::LINE_AA);
  for (const double angle : {-0.7, -0.4, 0.3, 0.6}) {
    for (const double lean : {0.0, angle}) {
      const cv::Matx22d axes(std::cos(angle), -std::sin(lean), std::sin(angle), std::cos(lean));
      const cv::Vec2d middle(150, 150), shift = middle - axes * middle;
      cv::Mat seen;
      cv::warpAffine(
          level, seen,
          cv::Matx23d(axes(0, 0), axes(0, 1), shift[0], axes(1, 0), axes(1, 1), shift[1]),
          level.size());
      const Patch line = {middle, 110, 22 * std::cos(angle - lean), angle, angle - lean};
      CHECK(std::abs(LeanOfStrokes(seen, line) - lean) < 0.06);
    }
  }
}

TEST_CASE("a patch with no strokes keeps its lean") {
  const cv::Mat3b blank(100, 100, cv::Vec3b(90, 90, 90));
  CHECK(LeanOfStrokes(blank, {{50, 50}, 60, 12, 0.5, 0.25}) == 0.25);
}

}  // namespace
}  // namespace placegraph::signs
