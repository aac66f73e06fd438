#include "engine/baselines/subway/blob.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "engine/image/image.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr int kWorkingSide = 56;
constexpr int kLightOffset = 20;
constexpr int kDarkOffset = -7;
constexpr double kMinContrast = 20;  // Grey levels.
constexpr double kMinExtent = 0.3;   // Of the crop's longer side.

cv::Mat1b AtWorkingSize(const cv::Mat1b& crop) {
  const double scale = static_cast<double>(kWorkingSide) / std::max(crop.cols, crop.rows);
  return Resize(crop,
                {std::max(3, cvRound(crop.cols * scale)), std::max(3, cvRound(crop.rows * scale))});
}

// Where no pixel lies between the two classes, OpenCV gives the lowest of the equally good
// thresholds, and the paper's offset would cross it. The midpoint of the means is their middle.
double OtsuThreshold(const cv::Mat1b& image) {
  cv::Mat1b light;
  cv::threshold(image, light, 0, 255, cv::THRESH_OTSU);
  return (cv::mean(image, light)[0] + cv::mean(image, ~light)[0]) / 2;
}

// 1 in the middle of a side `length` long, and 0.14 at its ends.
double Centrality(double position, int length) {
  const double offset = position / length - 0.5;
  return std::exp(-8 * offset * offset);
}

}  // namespace

Polarity GuessPolarity(const cv::Mat1b& crop) {
  const cv::Mat1b image = AtWorkingSize(crop);
  const cv::Mat1b light = image > OtsuThreshold(image);
  const cv::Mat1b inner = light(cv::Rect(1, 1, image.cols - 2, image.rows - 2));
  const size_t light_edge = cv::countNonZero(light) - cv::countNonZero(inner);
  return 2 * light_edge > light.total() - inner.total() ? Polarity::kDark : Polarity::kLight;
}

cv::Mat1b Binarise(const cv::Mat1b& crop, Polarity polarity) {
  const double otsu = OtsuThreshold(crop);
  return polarity == Polarity::kLight ? crop > otsu + kLightOffset : crop <= otsu + kDarkOffset;
}

std::optional<Blob> FindBlob(const cv::Mat1b& crop, Polarity polarity) {
  const cv::Mat1b scaled = AtWorkingSize(crop);
  double darkest = 0;
  double lightest = 0;
  cv::minMaxLoc(scaled, &darkest, &lightest);
  if (lightest - darkest < kMinContrast) return std::nullopt;
  // The offsets are in grey levels, and would wipe out a faint glyph.
  cv::Mat1b image;
  cv::normalize(scaled, image, 0, 255, cv::NORM_MINMAX);

  cv::Mat1i labels;
  const int count = cv::connectedComponents(Binarise(image, polarity), labels, 8, CV_32S);
  std::vector<double> across(image.cols);
  for (int x = 0; x < image.cols; ++x) across[x] = Centrality(x + 0.5, image.cols);
  std::vector<double> weights(count);
  std::vector<cv::Rect> boxes(count);
  for (int y = 0; y < image.rows; ++y) {
    const double down = Centrality(y + 0.5, image.rows);
    for (int x = 0; x < image.cols; ++x) {
      if (labels(y, x) == 0) continue;
      weights[labels(y, x)] += down * across[x];
      boxes[labels(y, x)] |= cv::Rect(x, y, 1, 1);
    }
  }
  for (int label = 1; label < count; ++label) {
    const cv::Rect& box = boxes[label];
    weights[label] *= Centrality(box.x + box.width / 2.0, image.cols) *
                      Centrality(box.y + box.height / 2.0, image.rows);
    if (std::max(box.width, box.height) < kMinExtent * kWorkingSide) weights[label] = 0;
  }
  const auto best = static_cast<int>(std::ranges::max_element(weights) - weights.begin());
  if (best == 0) return std::nullopt;

  const cv::Rect& box = boxes[best];
  const double x_scale = static_cast<double>(crop.cols) / image.cols;
  const double y_scale = static_cast<double>(crop.rows) / image.rows;
  return Blob{
      labels(box) == best,
      cv::Rect2d(box.x * x_scale, box.y * y_scale, box.width * x_scale, box.height * y_scale),
      polarity, (box & cv::Rect(1, 1, image.cols - 2, image.rows - 2)) != box};
}

std::optional<cv::Mat1b> WithoutSurroundings(const cv::Mat1b& window, Polarity polarity) {
  cv::Mat1b light = polarity == Polarity::kLight ? window.clone() : cv::Mat1b(~window);
  const int margin = std::max(1, light.rows / 12), middle = light.cols / 2;
  cv::Mat1b rims;
  cv::vconcat(light.rowRange(0, margin), light.rowRange(light.rows - margin, light.rows), rims);
  const double plate = cv::mean(rims.col(middle))[0],
               surroundings_level = std::midpoint(plate, OtsuThreshold(light));
  const auto is_plate = [&](int x) {
    return x >= 0 && x < light.cols && cv::mean(rims.col(x))[0] < surroundings_level;
  };
  int left = middle, right = middle;
  while (is_plate(left - 1)) --left;
  while (is_plate(right)) ++right;
  if (!is_plate(middle) || (left == 0) == (right == light.cols)) return std::nullopt;
  light.colRange(0, left).setTo(plate);
  light.colRange(right, light.cols).setTo(plate);
  return polarity == Polarity::kLight ? light : cv::Mat1b(~light);
}

cv::Mat1b Normalise(const cv::Mat1b& mask) {
  // Liu's aspect-ratio mapping widens a narrow shape, but not so far that a 1 becomes a square.
  const double ratio =
      static_cast<double>(std::min(mask.cols, mask.rows)) / std::max(mask.cols, mask.rows);
  const int shorter =
      std::max(2, cvRound(kShapeSide * std::sqrt(std::sin(std::numbers::pi / 2 * ratio))));
  const cv::Size size =
      mask.cols > mask.rows ? cv::Size(kShapeSide, shorter) : cv::Size(shorter, kShapeSide);
  // A margin of background, so that the filter rounds corners at the edge as it does the others.
  cv::Mat1b padded(kShapeSide + 2, kShapeSide + 2, uint8_t{0});
  const cv::Point corner((padded.cols - size.width) / 2, (padded.rows - size.height) / 2);
  // A low threshold, because the median filter cuts a stroke that is one pixel wide.
  padded(cv::Rect(corner, size)).setTo(255, Resize(mask, size) > 64);
  cv::Mat1b smooth;
  cv::medianBlur(padded, smooth, 3);
  return smooth(cv::Rect(1, 1, kShapeSide, kShapeSide)).clone();
}

}  // namespace placegraph::signs::subway
