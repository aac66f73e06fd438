#include "engine/perception/signs/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

using Kind = Mark::Kind;

constexpr size_t kMostShapes = 48;  // Bounds the time, however full the frame.
// The finder's peaks are seldom higher than this, even for a plain mark.
constexpr double kSurePeak = 0.45;

// The classifier is too sure of what it sees enlarged, and the smallest cannot be told from specks.
double DiscountSmall(double confidence, const Patch& symbol) {
  constexpr double kLeastSide = 15, kAmpleSide = 40;  // In pixels.
  const double side = std::max(symbol.width, symbol.height);
  if (side < kLeastSide) return std::min(confidence, kLikely);
  return side < kAmpleSide ? confidence * confidence : confidence;
}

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

cv::Mat Crop(const cv::Mat& frame, const Patch& patch, double zoom = 1) {
  const Patch zoomed = {patch.middle, zoom * patch.width, zoom * patch.height, patch.angle};
  return zoomed.AroundSymbol().Cut(frame, PictogramNetwork::kSize);
}

// The surer the finder is of an arrow, the less it counts that the crop may be something else.
Classification NameArrow(const cv::Mat& frame, const Mark& mark, const PictogramNetwork& network) {
  const Ranking ranking = network.ClassifyWithArrows(Crop(frame, mark.patch));
  const double weight_of_others = std::clamp((1 - mark.score) / mark.score, 0.15, 1.0);
  double total = 0;
  for (const Classification& each : ranking)
    total += each.confidence * (IsDirection(each.label) ? 1 : weight_of_others);
  const Classification& best = *std::ranges::find_if(ranking, IsDirection, &Classification::label);
  return {best.label, best.confidence / total};
}

// A speck or a part of something may pass for a pictogram in one crop, but seldom in wider ones
// too.
Classification NameSymbol(const cv::Mat& frame, const Patch& patch,
                          const CropClassifier& classifier) {
  constexpr double kPlainlyNone = 0.9;
  Ranking ranking = classifier.Classify(Crop(frame, patch));
  if (ranking[0].label == kNone && ranking[0].confidence > kPlainlyNone) return ranking[0];
  for (const double zoom : {1.2, 1.5}) {
    for (const Classification& wider : classifier.Classify(Crop(frame, patch, zoom))) {
      // A wider view of a man may take in the woman beside him.
      const bool is_pair = wider.label == "toilet" && ranking[0].label.ends_with("_toilet");
      std::ranges::find(ranking, is_pair ? ranking[0].label : wider.label, &Classification::label)
          ->confidence += wider.confidence;
    }
  }
  const Classification& best = *std::ranges::max_element(ranking, {}, &Classification::confidence);
  return {best.label, best.confidence / 3};
}

// What the finder is unsure of is mostly clutter, which the screen can often tell.
std::optional<Classification> RejectByScreen(const cv::Mat& frame, const Mark& mark,
                                             const PictogramNetwork& network) {
  if (mark.score >= kSurePeak) return std::nullopt;
  const auto [pictogram, arrow] = network.Screen(Crop(frame, mark.patch));
  const bool is_arrow = mark.kind == Kind::kArrow;
  if ((is_arrow ? arrow : pictogram) >= network.screen_threshold()) return std::nullopt;
  // A symbol with no name is still a symbol, but an arrow with no direction is nothing.
  return Classification{std::string(kNone), is_arrow ? 0 : 1 - pictogram};
}

Classification Name(const cv::Mat& frame, const Mark& mark, const PictogramNetwork& network,
                    const CropClassifier* own) {
  if (own && mark.kind == Kind::kSymbol) return NameSymbol(frame, mark.patch, *own);
  if (auto nothing = RejectByScreen(frame, mark, network)) return *std::move(nothing);
  return mark.kind == Kind::kArrow ? NameArrow(frame, mark, network)
                                   : NameSymbol(frame, mark.patch, network);
}

// Figures mean a toilet only if there is no cabin round them.
void WidenToLift(const cv::Mat& frame, const PictogramNetwork& network, Item& figures) {
  const Patch own = figures.patch;
  double surest = kLikely;
  for (const double zoom : {1.4, 1.9, 2.5}) {
    const Patch whole = {own.middle, zoom * own.height, zoom * own.height, own.angle};
    if (network.Classify(Crop(frame, whole))[0].label != "lift") continue;
    const Classification best = NameSymbol(frame, whole, network);
    if (best.label != "lift" || best.confidence <= surest) continue;
    surest = best.confidence;
    figures.patch = whole;
    figures.says = best.label;
    // So wide a crop may be of a row of framed figures. That leaves both in doubt.
    figures.confidence = zoom > 2 ? std::midpoint(kLikely, surest) : surest;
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
    const auto [label, confidence] = Name(frame, mark, network, own);
    Item item = {mark, label == kNone ? "" : label,
                 confidence * std::min(1.0, mark.score / kSurePeak)};
    if (!is_arrow) item.confidence = DiscountSmall(item.confidence, mark.patch);
    if (!own && item.says.ends_with("toilet")) WidenToLift(frame, network, item);
    if (item.confidence > (is_arrow ? kLeastDoubt : 0.3)) shapes.push_back(std::move(item));
  }
  DropParts(shapes);
  return shapes;
}

}  // namespace placegraph::signs
