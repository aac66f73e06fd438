#include "engine/perception/signs/shapes.hpp"

#include <algorithm>

#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

constexpr double kWider = 1.6;
// Below this chance, a name is not worth a second look.
constexpr double kMinName = 0.05;
// At this the screen dismisses over half the marks in a building, and 3 of 300 rendered symbols.
constexpr double kSureOfNone = 0.8;

double ChanceOf(const Ranking& ranking, std::string_view label) {
  const auto found = std::ranges::find(ranking, label, &Classification::label);
  return found == ranking.end() ? 0 : found->confidence;
}

// With the likeliest name that a mark of its kind can have.
Item Named(const Mark& mark, const Ranking& ranking) {
  Item item = {mark};
  item.foreign = ChanceOf(ranking, kNone);
  item.upside_down = ChanceOf(ranking, kUpsideDown);
  const auto best = std::ranges::find_if(ranking, [&](const Classification& each) {
    return each.label != kNone && each.label != kUpsideDown &&
           IsDirection(each.label) == (mark.kind == Mark::Kind::kArrow);
  });
  if (best != ranking.end()) item.says = best->label, item.confidence = best->confidence;
  item.may_turn_back = item.says != "u_turn" && ChanceOf(ranking, "u_turn") > kMinName;
  return item;
}

}  // namespace

void AddShapes(const cv::Mat& image, const Mark& mark, const ShapeNetworks& networks,
               std::vector<Item>& items) {
  const bool is_symbol = mark.kind == Mark::Kind::kSymbol;
  const auto classify = [&](const Patch& patch) {
    const auto crop = [&](const PictogramNetwork& network) {
      return patch.AroundSymbol().Cut(image, network.input_size());
    };
    if (networks.own && is_symbol) return networks.own->Classify(crop(networks.large));
    if (networks.screen) {
      Ranking quick = networks.screen->ClassifyWithArrows(crop(*networks.screen));
      if (ChanceOf(quick, kNone) > kSureOfNone) return quick;
    }
    return networks.large.ClassifyWithArrows(crop(networks.large));
  };
  const Ranking close = classify(mark.patch);
  Item& item = items.emplace_back(Named(mark, close));
  if (!is_symbol || item.confidence < kMinName) return;
  Mark around = mark;
  around.patch = mark.patch.Zoomed(kWider);
  around.is_joined = true;
  const Ranking wide = classify(around.patch);
  item.second_confidence = ChanceOf(wide, item.says);
  Item whole = Named(around, wide);
  whole.second_confidence = ChanceOf(close, whole.says);
  if (whole.says != item.says && whole.confidence > 0.5) items.push_back(std::move(whole));
}

}  // namespace placegraph::signs
