#include "engine/perception/signs/arrow_scope.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

// These must agree with data/recipes/signs/reach.py. Distances are multiples of the arrow's size.
constexpr int kColumns = 128, kRows = 96;
constexpr double kFarthestAcross = 30, kFarthestDown = 18, kFine = 3;
enum Plane { kSpread = 3, kTextPlane, kSymbolPlane, kArrowPlane, kRightPlane, kDownPlane, kPlanes };
constexpr double kLongestSummedSide = 720;

// Summed areas of a frame's colours, and of its grey and the square of that.
struct Sums {
  explicit Sums(const cv::Mat& frame)
      : scale(std::min(1.0, kLongestSummedSide / std::max(frame.cols, frame.rows))) {
    const cv::Mat image = Resize(frame, {cvCeil(frame.cols * scale), cvCeil(frame.rows * scale)});
    cv::Mat plain;
    cv::cvtColor(image, plain, cv::COLOR_BGR2GRAY);
    cv::integral(image, colours);
    cv::integral(plain, grey, squares);
  }

  double scale;
  cv::Mat3i colours;
  cv::Mat1i grey;
  cv::Mat1d squares;
};

template <typename T>
T SumOver(const cv::Mat_<T>& sums, cv::Range x, cv::Range y) {
  return sums(y.end, x.end) - sums(y.start, x.end) - sums(y.end, x.start) + sums(y.start, x.start);
}

// The frame as seen from one arrow: finely nearby, and coarsely far off.
class View {
 public:
  explicit View(const Patch& arrow)
      : middle_(arrow.middle),
        unit_(kFine * std::sqrt(arrow.Area())),
        planes_(cv::Mat::zeros(kPlanes * kRows, kColumns, CV_32F)) {}

  // From 0 to 1 for what is in sight.
  cv::Point2d Project(cv::Point2d point) const {
    const cv::Point2d away = (point - middle_) / unit_;
    return {0.5 + std::asinh(away.x) / std::asinh(kFarthestAcross / kFine) / 2,
            0.5 + std::asinh(away.y) / std::asinh(kFarthestDown / kFine) / 2};
  }

  void AddColours(const Sums& sums) {
    const auto spans = [&](double middle, double farthest, int cells, int pixels) {
      const auto edge = [&](int cell) {
        const double away = std::sinh((2.0 * cell / cells - 1) * std::asinh(farthest / kFine));
        return std::clamp((middle + away * unit_) * sums.scale, 0.0, pixels - 1.0);
      };
      std::vector<cv::Range> all(cells);
      for (int cell = 0; cell < cells; ++cell)
        all[cell] = {cvFloor(edge(cell)), cvCeil(edge(cell + 1))};
      return all;
    };
    const std::vector<cv::Range> across =
        spans(middle_.x, kFarthestAcross, kColumns, sums.grey.cols);
    const std::vector<cv::Range> down = spans(middle_.y, kFarthestDown, kRows, sums.grey.rows);
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < kColumns; ++x) {
        const double area = across[x].size() * down[y].size();
        if (area == 0) continue;
        const cv::Vec3i colour = SumOver(sums.colours, across[x], down[y]);
        for (int plane = 0; plane < 3; ++plane)
          planes_(plane * kRows + y, x) = static_cast<float>(colour[plane] / area / 64 - 2);
        const double variance = SumOver(sums.squares, across[x], down[y]) / area -
                                std::pow(SumOver(sums.grey, across[x], down[y]) / area, 2);
        planes_(kSpread * kRows + y, x) =
            static_cast<float>(std::sqrt(std::sqrt(std::max(variance, 0.0))) / 3);
      }
    }
  }

  // At half its height, so that lines stay apart.
  void Fill(Plane plane, const Patch& patch, double value) {
    constexpr int kFractionBits = 4;
    std::vector<cv::Point> outline;
    for (const double side : {-1, 1}) {
      for (const double along : {0.5, 0.25, 0.0, -0.25, -0.5}) {
        const cv::Point2d at = Project(patch.At(side * along, side / 4));
        outline.emplace_back(cv::Point2d(at.x * kColumns - 0.5, at.y * kRows - 0.5) *
                             (1 << kFractionBits));
      }
    }
    cv::fillPoly(planes_.rowRange(plane * kRows, (plane + 1) * kRows), std::vector{outline}, value,
                 cv::LINE_8, kFractionBits);
  }

  void AddArrow(const Item& arrow) {
    const double angle =
        std::numbers::pi / 4 *
        static_cast<double>(std::ranges::find(kDirections, arrow.says) - kDirections.begin());
    Fill(kArrowPlane, arrow.patch, 1);
    Fill(kRightPlane, arrow.patch, std::sin(angle));
    Fill(kDownPlane, arrow.patch, -std::cos(angle));
  }

  cv::Mat Blob() const { return cv::Mat(planes_).reshape(1, {1, kPlanes, kRows, kColumns}); }

  double ChanceAt(const cv::Mat1f& logits, const Patch& patch) const {
    if (!cv::Rect2d(0, 0, 1, 1).contains(Project(patch.middle))) return 0;
    double sum = 0;
    for (const double along : {-0.4, -0.2, 0.0, 0.2, 0.4}) {
      const cv::Point2d at = Project(patch.At(along, 0));
      cv::Mat1f logit;
      cv::getRectSubPix(logits, {1, 1},
                        cv::Point2d(std::clamp(at.x * logits.cols - 0.5, 0.0, logits.cols - 1.0),
                                    std::clamp(at.y * logits.rows - 0.5, 0.0, logits.rows - 1.0)),
                        logit);
      sum += logit(0, 0);
    }
    return 1 / (1 + std::exp(-sum / 5));
  }

 private:
  cv::Point2d middle_;
  double unit_;
  cv::Mat1f planes_;
};

}  // namespace

ArrowScope::ArrowScope(const Runtime& runtime)
    : session_(runtime.Builtin(embedded::ArrowScopeModel())) {}

std::vector<std::vector<double>> ArrowScope::Chances(const cv::Mat& frame,
                                                     std::span<const Item> arrows,
                                                     std::span<const Item> items) const {
  std::vector<std::vector<double>> chances(arrows.size());
  if (arrows.empty() || items.empty()) return chances;
  const Sums sums(frame);
  for (size_t i = 0; i < arrows.size(); ++i) {
    View view(arrows[i].patch);
    view.AddColours(sums);
    for (const Item& item : items)
      view.Fill(item.kind == Mark::Kind::kText ? kTextPlane : kSymbolPlane, item.patch, 1);
    for (const Item& arrow : arrows) {
      if (&arrow == &arrows[i] || arrow.confidence > 0.5) view.AddArrow(arrow);
    }
    Tensor output = std::move(session_.Run(view.Blob())[0]);
    const cv::Mat1f logits(static_cast<int>(output.shape[2]), static_cast<int>(output.shape[3]),
                           output.values.data());
    for (const Item& item : items) chances[i].push_back(view.ChanceAt(logits, item.patch));
  }
  return chances;
}

}  // namespace placegraph::signs
