#include "engine/perception/signs/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "graph/names/sign_name.hpp"

namespace placegraph::signs {
namespace {

using Kind = Mark::Kind;

constexpr size_t kMostShapes = 48;  // Bounds the time, however full the frame.
// The finder's peaks are seldom higher than this, even for a plain mark.
constexpr double kSurePeak = 0.45;
constexpr double kLeastPictogramSide = 15;  // In pixels. Smaller ones cannot be told from specks.

bool IsSamePlace(const Patch& a, const Patch& b) {
  return std::min(ShareInside(a, b), ShareInside(b, a)) > 0.6;
}

// The people and arrows in a lift's symbol are no toilet and no direction.
void DropParts(std::vector<Item>& shapes) {
  const std::vector<Item> all = shapes;
  KeepBestOfEachPlace(shapes, [](const Item& shape) {
    // A shape with no name may be a whole panel, whose parts are what matters.
    const bool is_whole = !shape.says.empty() && shape.confidence > kLikely;
    return std::pair(is_whole, is_whole ? shape.confidence * shape.patch.Area() : shape.confidence);
  });
  // An arrow in a symbol of no name, such as "no right turn", may be a part of it.
  for (Item& arrow : shapes) {
    const auto holds_it = [&](const Item& shape) {
      return shape.kind == Kind::kSymbol && shape.confidence > kLikely &&
             ShareInside(arrow.patch, shape.patch) > 0.5;
    };
    if (arrow.kind == Kind::kArrow && std::ranges::any_of(all, holds_it))
      arrow.confidence = std::min(arrow.confidence, 0.5);
  }
}

// The surer the finder is of an arrow, the less it counts that the crop may be something else.
double ChanceOfArrow(const Ranking& ranking, const Classification& best, const Mark& mark) {
  const double weight_of_others = std::clamp((1 - mark.score) / mark.score, 0.15, 1.0);
  double total = 0;
  for (const Classification& each : ranking)
    total += each.confidence * (IsDirection(each.label) ? 1 : weight_of_others);
  return best.confidence / total;
}

// Figures mean a toilet only if there is no cabin round them.
void WidenToLift(const cv::Mat& frame, const PictogramNetwork& network, Item& figures) {
  const Patch own = figures.patch;
  double surest = kLikely;
  for (const double zoom : {1.4, 1.9, 2.5}) {
    const Patch whole = {own.middle, zoom * own.height, zoom * own.height, own.angle};
    const Classification best =
        network.Classify(whole.AroundSymbol().Cut(frame, PictogramNetwork::kSize))[0];
    if (best.label != "lift" || best.confidence <= surest) continue;
    figures.patch = whole;
    figures.says = best.label;
    figures.confidence = surest = best.confidence;
  }
}

}  // namespace

std::vector<Item> ReadShapes(const cv::Mat& frame, std::span<const Mark> marks,
                             const PictogramNetwork& network, const CropClassifier* own) {
  std::vector<Item> shapes;
  for (const Mark& mark : Best(marks, /*texts=*/false, kMostShapes)) {
    const auto is_same = [&](const Item& shape) {
      return shape.kind == mark.kind && IsSamePlace(shape.patch, mark.patch);
    };
    if (std::ranges::any_of(shapes, is_same)) continue;
    const bool is_arrow = mark.kind == Kind::kArrow;
    const cv::Mat crop = mark.patch.AroundSymbol().Cut(frame, PictogramNetwork::kSize);
    const Ranking ranking =
        own && !is_arrow ? own->Classify(crop) : network.ClassifyWithArrows(crop);
    const auto best = std::ranges::find_if(
        ranking, [&](const Classification& each) { return IsDirection(each.label) == is_arrow; });
    if (best == ranking.end()) continue;
    Item item = {mark, best->label == kNone ? "" : best->label,
                 (is_arrow ? ChanceOfArrow(ranking, *best, mark) : best->confidence) *
                     std::min(1.0, mark.score / kSurePeak)};
    if (!is_arrow && std::max(mark.patch.width, mark.patch.height) < kLeastPictogramSide)
      item.confidence = std::min(item.confidence, kLikely);
    if (!own && item.says.ends_with("toilet")) WidenToLift(frame, network, item);
    if (item.confidence > (is_arrow ? kLeastDoubt : 0.3)) shapes.push_back(std::move(item));
  }
  DropParts(shapes);
  return shapes;
}

}  // namespace placegraph::signs
