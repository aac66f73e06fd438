#include "engine/perception/signs/finder.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"

namespace placegraph::signs {
namespace {

// As in data/recipes/signs/finder.py. A line's core has four outputs, for the quarters of a cell.
enum Output { kCore, kSymbol = 4, kArrow, kOnSign, kLogHeight, kAngle, kLogWidth, kX, kY };
constexpr int kStride = 4, kMultiple = 32;
constexpr double kCoreInset = 0.3;  // A core is this many heights shorter than its line.

constexpr float kLeastPeak = 0.15F;
constexpr double kSteepest = 1;
// The network sees only parts of a large mark, so it looks again at ever smaller copies.
constexpr double kShrinking = 2.5;
constexpr int kSmallestSide = 100;
// In a copy's own pixels. What is lower than this, the copy before it has seen whole.
constexpr double kTallText = 9, kTallShape = 15;

double Sigmoid(double logit) { return 1 / (1 + std::exp(-logit)); }

struct Outputs {
  Tensor tensor;

  cv::Mat1f operator[](int output) const {
    const auto rows = static_cast<int>(tensor.shape[2]),
               columns = static_cast<int>(tensor.shape[3]);
    return {rows, columns,
            const_cast<float*>(tensor.values.data()) + ptrdiff_t{output} * rows * columns};
  }
};

void AddPeaks(const Outputs& outputs, Mark::Kind kind, std::vector<Mark>& marks) {
  const cv::Mat1f heat = outputs[kind == Mark::Kind::kArrow ? kArrow : kSymbol];
  cv::Mat1f highest;
  cv::dilate(heat, highest, {});
  std::vector<cv::Point> peaks;
  cv::findNonZero((heat == highest) & (heat > std::log(kLeastPeak / (1 - kLeastPeak))), peaks);
  for (const cv::Point cell : peaks) {
    const double width = std::exp(outputs[kLogWidth](cell)),
                 height = std::exp(outputs[kLogHeight](cell));
    const cv::Point2d middle((cell.x + 0.5) * kStride + outputs[kX](cell) * width,
                             (cell.y + 0.5) * kStride + outputs[kY](cell) * height);
    const double angle = std::clamp<double>(outputs[kAngle](cell), -kSteepest, kSteepest);
    marks.push_back({kind, {middle, width, height, angle}, Sigmoid(heat(cell))});
  }
}

// `points` are those of one core, at a stride of 2.
Mark ToLine(const Outputs& outputs, const cv::Mat1f& core, const std::vector<cv::Point>& points) {
  const auto mean = [&](const auto& of) {
    double sum = 0;
    for (const cv::Point point : points) sum += of(point);
    return sum / static_cast<double>(points.size());
  };
  const auto mean_of = [&](Output output) {
    return mean([plane = outputs[output]](cv::Point at) { return plane(at.y / 2, at.x / 2); });
  };
  const cv::Point2d centre(mean([](cv::Point at) { return at.x; }),
                           mean([](cv::Point at) { return at.y; }));
  Patch patch = {2 * centre + cv::Point2d(1, 1), 0, std::exp(mean_of(kLogHeight)), mean_of(kAngle)};
  // A long core shows its own slope better than the network tells it.
  const double across = mean([&](cv::Point at) { return std::pow(at.x - centre.x, 2); });
  if (2 * std::sqrt(12 * across) > 3 * patch.height) {
    patch.angle = std::atan(
        mean([&](cv::Point at) { return (at.x - centre.x) * (at.y - centre.y); }) / across);
  }
  patch.angle = std::clamp(patch.angle, -kSteepest, kSteepest);
  double left = 0, right = 0;
  for (const cv::Point point : points) {
    const double along = patch.Offset(2 * point + cv::Point(1, 1)).x;
    left = std::min(left, along), right = std::max(right, along);
  }
  patch.width = right - left + 2 + kCoreInset * patch.height;
  patch.middle = patch.At((left + right) / 2 / patch.width, 0);
  return {Mark::Kind::kText, patch, mean([&](cv::Point at) { return Sigmoid(core(at)); }),
          Sigmoid(mean_of(kOnSign))};
}

void AddLines(const Outputs& outputs, std::vector<Mark>& marks) {
  cv::Mat1f core(outputs[kCore].size() * 2);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const cv::Mat1f plane = outputs[kCore + quarter];
    for (int y = 0; y < plane.rows; ++y) {
      for (int x = 0; x < plane.cols; ++x)
        core(2 * y + quarter / 2, 2 * x + quarter % 2) = plane(y, x);
    }
  }
  cv::Mat1i numbers;
  std::vector<std::vector<cv::Point>> cores(cv::connectedComponents(core > 0, numbers));
  for (int y = 0; y < numbers.rows; ++y) {
    for (int x = 0; x < numbers.cols; ++x) {
      if (numbers(y, x) > 0) cores[numbers(y, x)].emplace_back(x, y);
    }
  }
  for (const std::vector<cv::Point>& points : cores) {
    if (points.size() > 1) marks.push_back(ToLine(outputs, core, points));
  }
}

}  // namespace

std::vector<Mark> Best(std::span<const Mark> marks, bool texts, size_t most) {
  std::vector<Mark> best;
  std::ranges::copy_if(marks, std::back_inserter(best),
                       [&](const Mark& mark) { return (mark.kind == Mark::Kind::kText) == texts; });
  std::ranges::stable_sort(best, std::greater(), [&](const Mark& mark) {
    return mark.score * std::sqrt(mark.patch.height);
  });
  best.resize(std::min(best.size(), most));
  return best;
}

Finder::Finder(const Runtime& runtime) : session_(runtime.Builtin(embedded::FinderModel())) {}

std::vector<Mark> Finder::FindAt(const cv::Mat& frame, double scale) const {
  const cv::Size size(std::max(1, cvRound(frame.cols * scale)),
                      std::max(1, cvRound(frame.rows * scale)));
  const auto spare = [](int side) { return (kMultiple - side % kMultiple) % kMultiple; };
  cv::Mat padded;
  cv::copyMakeBorder(Resize(frame, size), padded, 0, spare(size.height), 0, spare(size.width),
                     cv::BORDER_REPLICATE);
  const Outputs outputs = {std::move(session_.Run(cv::dnn::blobFromImage(padded))[0])};
  std::vector<Mark> marks;
  AddLines(outputs, marks);
  AddPeaks(outputs, Mark::Kind::kSymbol, marks);
  AddPeaks(outputs, Mark::Kind::kArrow, marks);
  std::erase_if(marks, [&](const Mark& mark) {
    return !cv::Rect2d({}, cv::Size2d(size)).contains(mark.patch.middle);
  });
  for (Mark& mark : marks) {
    const auto [middle, width, height, angle] = mark.patch;
    mark.patch = {middle / scale, width / scale, height / scale, angle};
  }
  return marks;
}

std::vector<Mark> Finder::Find(const cv::Mat& frame, int side) const {
  const double longer = std::max(frame.cols, frame.rows);
  double scale = std::min(1.0, side / longer);
  std::vector<Mark> marks = FindAt(frame, scale);
  while (scale / kShrinking * longer >= kSmallestSide) {
    scale /= kShrinking;
    for (const Mark& mark : FindAt(frame, scale)) {
      if (mark.patch.height * scale > (mark.kind == Mark::Kind::kText ? kTallText : kTallShape))
        marks.push_back(mark);
    }
  }
  return marks;
}

}  // namespace placegraph::signs
