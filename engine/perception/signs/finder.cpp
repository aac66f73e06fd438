#include "engine/perception/signs/finder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"
#include "engine/perception/signs/strokes.hpp"

namespace placegraph::signs {
namespace {

// As in data/recipes/signs/finder.py. A line's core has four outputs, for the quarters of a cell.
enum Output {
  kCore,
  kSymbol = 4,
  kArrow,
  kOnSign,
  kLogHeight,
  kBaseSine,
  kLogWidth,
  kX,
  kY,
  kBaseCosine,
  kUprightSine,
  kUprightCosine,
  kCrossedOut
};
constexpr int kStride = 4, kMultiple = 32;
constexpr double kCoreInset = 0.3;  // A core is this many heights shorter than its line.

constexpr float kMinPeak = 0.15F;
// The network sees only parts of a large mark, so it looks again at ever smaller copies. It first
// enlarges a small frame.
constexpr double kShrinking = 2.5;
constexpr int kSmallestSide = 50, kSmallFrame = 400;
// In a copy's own pixels. What is lower than this, the copy before it has seen whole.
constexpr double kTallText = 9, kTallShape = 15;
// In radians. The network tells the lean of a steeper line poorly.
constexpr double kMaxLevelSlope = 0.2;
// These bound the time, however full the frame.
constexpr size_t kMaxLines = 64, kMaxShapes = 40;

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

// `read` gives an output's value for the mark. An axis comes as the sine and cosine of twice its
// angle.
template <typename Read>
Mark Described(Mark::Kind kind, const Read& read) {
  return {.kind = kind,
          .patch = {.height = std::exp(read(kLogHeight)),
                    .angle = std::atan2(read(kBaseSine), read(kBaseCosine)) / 2,
                    .lean = std::atan2(read(kUprightSine), read(kUprightCosine)) / 2},
          .on_sign = Sigmoid(read(kOnSign)),
          .crossed_out = Sigmoid(read(kCrossedOut))};
}

// The two axes are told apart from each other, so they may not make a box.
void Square(Mark& mark) {
  constexpr double kMaxSkew = Patch::kMaxSkew, kQuarterTurn = std::numbers::pi / 2;
  Patch& patch = mark.patch;
  const double skew = std::remainder(patch.angle - patch.lean, std::numbers::pi);
  mark.is_stacked =
      mark.kind == Mark::Kind::kText && std::abs(skew) > (kMaxSkew + kQuarterTurn) / 2;
  if (mark.is_stacked) std::swap(patch.width, patch.height);
  patch.angle = patch.lean + (mark.is_stacked ? 0 : skew);
  patch.lean = patch.angle - std::clamp(patch.angle - patch.lean, -kMaxSkew, kMaxSkew);
}

void AddPeaks(const Outputs& outputs, Mark::Kind kind, std::vector<Mark>& marks) {
  const cv::Mat1f heat = outputs[kind == Mark::Kind::kArrow ? kArrow : kSymbol];
  cv::Mat1f highest;
  cv::dilate(heat, highest, {});
  std::vector<cv::Point> peaks;
  cv::findNonZero((heat == highest) & (heat > std::log(kMinPeak / (1 - kMinPeak))), peaks);
  for (const cv::Point cell : peaks) {
    Mark& mark = marks.emplace_back(Described(kind, [&](Output of) { return outputs[of](cell); }));
    Patch& patch = mark.patch;
    patch.width = std::exp(outputs[kLogWidth](cell));
    patch.middle = {(cell.x + 0.5) * kStride + outputs[kX](cell) * patch.width,
                    (cell.y + 0.5) * kStride + outputs[kY](cell) * patch.height};
    mark.score = Sigmoid(heat(cell));
  }
}

// `points` are those of one core, at a stride of 2.
Mark ToLine(const Outputs& outputs, const cv::Mat1f& core, const std::vector<cv::Point>& points) {
  const auto mean = [&](const auto& of) {
    double sum = 0;
    for (const cv::Point point : points) sum += of(point);
    return sum / static_cast<double>(points.size());
  };
  Mark line = Described(Mark::Kind::kText, [&](Output output) {
    return mean([plane = outputs[output]](cv::Point at) { return plane(at.y / 2, at.x / 2); });
  });
  line.score = mean([&](cv::Point at) { return Sigmoid(core(at)); });
  cv::Mat1d spread, centre;
  cv::calcCovarMatrix(cv::Mat1d(cv::Mat(points).reshape(1)), spread, centre,
                      cv::COVAR_NORMAL | cv::COVAR_ROWS | cv::COVAR_SCALE);
  Patch& patch = line.patch;
  // A long core shows its own slope better than the network tells it.
  if (12 * cv::trace(spread)[0] > 2 * patch.height * patch.height)
    patch.angle = std::atan2(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2;
  const cv::Point2d middle(centre(0), centre(1)),
      along(std::cos(patch.angle), std::sin(patch.angle));
  double first = 0, last = 0;
  for (const cv::Point2d point : points) {
    first = std::min(first, along.dot(point - middle));
    last = std::max(last, along.dot(point - middle));
  }
  patch.width = 2 * (last - first + 1) + kCoreInset * patch.height;
  patch.middle = 2 * middle + cv::Point2d(1, 1) + (first + last) * along;
  return line;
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

// How far `next` carries the line on to the right, if it does.
double Continuation(const Patch& line, const Patch& next) {
  constexpr double kWidestBreak = 0.4, kLevel = 0.3, kAlike = 1.3;  // In heights.
  const cv::Point2d offset = line.Offset(next.middle);
  const double more = offset.x + (next.width - line.width) / 2;
  const bool is_next =
      offset.x > std::abs(line.width - next.width) / 2 &&
      more - next.width <= kWidestBreak * line.height &&
      std::abs(offset.y) <= kLevel * line.height &&
      std::max(line.height, next.height) <= kAlike * std::min(line.height, next.height);
  return is_next ? more : 0;
}

// The network may break a line, or see it in overlapping parts. The whole is then a mark too.
void AddWholes(std::vector<Mark>& lines) {
  const std::vector<Mark> parts = lines;
  for (Mark whole : parts) {
    const auto more = [&](const Mark& next) { return Continuation(whole.patch, next.patch); };
    for (size_t joined = 0; joined < parts.size(); ++joined) {
      const Mark& next = *std::ranges::max_element(parts, {}, more);
      const double gain = more(next);
      if (gain < 1) break;
      whole.patch.middle = whole.patch.At(gain / 2 / whole.patch.width, 0);
      whole.patch.width += gain;
      whole.score = std::min(whole.score, next.score);
      whole.is_joined = true;
    }
    if (whole.is_joined) lines.push_back(whole);
  }
}

// Of marks that are nearly the same, only one stays. False ones are mostly specks.
void KeepBest(size_t most, std::vector<Mark>& marks) {
  constexpr double kSame = 0.7;
  std::ranges::stable_sort(marks, std::greater(), [](const Mark& mark) {
    return mark.score * std::pow(mark.patch.Area(), 0.25);
  });
  std::vector<Mark> best;
  for (const Mark& mark : marks) {
    const auto is_same = [&](const Mark& other) {
      const Patch &a = mark.patch, &b = other.patch;
      // A line that is longer by a character says something else.
      return other.kind == mark.kind && std::abs(a.width - b.width) < (1 - kSame) * 2 * a.height &&
             std::min(ShareInside(a, b), ShareInside(b, a)) > kSame;
    };
    if (best.size() < most && std::ranges::none_of(best, is_same)) best.push_back(mark);
  }
  marks = std::move(best);
}

}  // namespace

Finder::Finder(const Runtime& runtime) : session_(runtime.Builtin(embedded::FinderModel())) {}

std::vector<Mark> Finder::FindAt(const cv::Mat& frame, double scale) const {
  const cv::Size size(std::max(1, cvRound(frame.cols * scale)),
                      std::max(1, cvRound(frame.rows * scale)));
  const auto spare = [](int side) { return (kMultiple - side % kMultiple) % kMultiple; };
  cv::Mat padded;
  cv::copyMakeBorder(Resize(frame, size), padded, 0, spare(size.height), 0, spare(size.width),
                     cv::BORDER_REPLICATE);
  const Outputs outputs = {std::move(session_.Run(ToBlob(padded))[0])};
  std::vector<Mark> marks;
  AddLines(outputs, marks);
  AddPeaks(outputs, Mark::Kind::kSymbol, marks);
  AddPeaks(outputs, Mark::Kind::kArrow, marks);
  std::erase_if(marks, [&](const Mark& mark) {
    return !cv::Rect2d({}, cv::Size2d(size)).contains(mark.patch.middle);
  });
  for (Mark& mark : marks) {
    Square(mark);
    mark.patch = mark.patch.Zoomed(1 / scale);
    mark.patch.middle /= scale;
    mark.scale = scale;
  }
  return marks;
}

std::vector<Mark> Finder::Find(const cv::Mat& frame, int side) const {
  const double longer = std::max(frame.cols, frame.rows);
  const double finest = std::min(side / longer, std::clamp(kSmallFrame / longer, 1.0, kShrinking));
  std::vector<Mark> lines, shapes;
  for (int copy = 0;; ++copy) {
    const double scale = finest / std::pow(kShrinking, copy);
    if (copy > 0 && scale * longer < kSmallestSide) break;
    for (const Mark& mark : FindAt(frame, scale)) {
      const bool is_text = mark.kind == Mark::Kind::kText;
      if (copy == 0 || mark.patch.height * scale > (is_text ? kTallText : kTallShape))
        (is_text ? lines : shapes).push_back(mark);
    }
  }
  KeepBest(kMaxShapes, shapes);
  KeepBest(kMaxLines, lines);
  AddWholes(lines);
  KeepBest(kMaxLines, lines);
  for (Mark& line : lines) {
    if (!line.is_stacked && std::abs(line.patch.angle) > kMaxLevelSlope)
      line.patch.lean = LeanOfStrokes(frame, line.patch);
  }
  lines.insert(lines.end(), shapes.begin(), shapes.end());
  return lines;
}

}  // namespace placegraph::signs
