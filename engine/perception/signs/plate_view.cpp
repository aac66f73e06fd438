#include "engine/perception/signs/plate_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"

namespace placegraph::signs {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr int kStep = 2;  // Degrees between the directions that are tried.
constexpr int kDirections = 180 / kStep;
constexpr int kEdgeSide = 112;
constexpr double kViewSide = 136;

cv::Point2d Along(double degrees) {
  return {std::cos(degrees * kDegree), std::sin(degrees * kDegree)};
}

// For each direction, how much edge lies on long straight lines that run that way.
std::array<double, kDirections> Straightness(const cv::Mat& grey) {
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Scharr(grey, across, CV_32F, 1, 0);
  cv::Scharr(grey, down, CV_32F, 0, 1);
  std::array<cv::Point2d, kDirections> along;
  for (size_t i = 0; i < along.size(); ++i) along[i] = Along(static_cast<double>(i * kStep));
  const int reach = grey.rows + grey.cols;
  cv::Mat1f lines = cv::Mat1f::zeros(kDirections, reach + 1);
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) {
      const float strength = std::abs(across(y, x)) + std::abs(down(y, x));
      if (strength < 200) continue;
      const int own = cvRound((cv::fastAtan2(down(y, x), across(y, x)) + 90) / kStep);
      for (int near = own - 3; near <= own + 3; ++near) {
        const int direction = near % kDirections;
        const double offset = along[static_cast<size_t>(direction)].cross(cv::Point2d(x, y));
        lines(direction, cvRound((offset + reach) / 2)) += std::sqrt(strength);
      }
    }
  }
  std::array<double, kDirections> totals{};
  for (int i = 0; i < kDirections; ++i) {
    totals[static_cast<size_t>(i)] = lines.row(i).dot(lines.row(i));
  }
  return totals;
}

// The directions of the plate's rows and columns, in degrees from level and from plumb.
std::pair<int, int> Axes(const cv::Mat& grey) {
  const auto straightness = Straightness(grey);
  const auto evidence = [&](int degrees) {
    return straightness[static_cast<size_t>((degrees + 180) % 180 / kStep)];
  };
  std::pair<int, int> best;
  double most = 0;
  for (int slope = -66; slope <= 66; slope += kStep) {
    for (int lean = -36; lean <= 36; lean += kStep) {
      if (std::abs(slope - lean) > 66) continue;
      // Cameras are mostly held upright, and the strokes of a diagonal arrow are straight too.
      const double prior = std::exp(-slope * slope / 5000.0 - lean * lean / 1000.0);
      const double score = evidence(slope) * evidence(90 + lean) * prior;
      if (score > most) {
        most = score;
        best = {slope, lean};
      }
    }
  }
  return best;
}

cv::Size Scaled(cv::Size size, double scale) {
  return {std::max(cvRound(size.width * scale), 1), std::max(cvRound(size.height * scale), 1)};
}

}  // namespace

PlateView::PlateView(const cv::Mat& frame, const cv::Rect& box) {
  // Everything below works on a small copy, so the cost does not depend on the frame's size.
  const int margin = std::min(box.width, box.height);
  const cv::Point wide(margin * 5 / 4, margin * 7 / 8);
  const cv::Rect around = cv::Rect(box.tl() - wide, box.br() + wide) & cv::Rect({}, frame.size());
  const double zoom = std::min(kViewSide / LongerSide(box), 2.0);
  const cv::Mat copy = Resize(frame(around), Scaled(around.size(), zoom));
  const cv::Mat plate =
      Resize(frame(box), Scaled(box.size(), static_cast<double>(kEdgeSide) / LongerSide(box)));

  const auto [slope, lean] = Axes(plate);
  slope_ = slope;
  const cv::Point2d row = Along(slope);
  const cv::Point2d column = Along(90 + lean);
  const cv::Size size = Scaled(box.size() + cv::Size(2 * wide), zoom);
  const cv::Point2d origin = Middle(box) - (row * size.width + column * size.height) / (2 * zoom);
  to_frame_ = {row.x / zoom, column.x / zoom, origin.x, row.y / zoom, column.y / zoom, origin.y};
  const cv::Point2d start = (origin - cv::Point2d(around.tl())) * zoom;
  cv::warpAffine(copy, surroundings_,
                 cv::Matx23d(row.x, column.x, start.x, row.y, column.y, start.y), size,
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
}

cv::Rect PlateView::ToFrame(const cv::Rect& box) const {
  std::vector<cv::Point> corners;
  for (const int x : {box.x, box.br().x}) {
    for (const int y : {box.y, box.br().y}) {
      corners.emplace_back(cv::Point2d(to_frame_ * cv::Vec3d(x, y, 1)));
    }
  }
  return cv::boundingRect(corners);
}

}  // namespace placegraph::signs
