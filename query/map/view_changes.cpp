#include "query/map/view_changes.hpp"

#include <algorithm>
#include <cmath>

#include "graph/scenes/views.hpp"
#include "query/map/view_matcher.hpp"

namespace placegraph {
namespace {

// A keyframe weighs 1 less its cosine with the one before, within these bounds. So neither the
// frame rate, nor the speed, nor a long stop changes the cuts.
constexpr float kMinNovelty = 0.1F, kMaxNovelty = 0.5F;
// This keeps the time linear. A longer stay is cut, and then recognised.
constexpr size_t kMaxSpotsInPart = 400;

void AddTo(std::vector<float>& sum, std::span<const float> values, float weight = 1) {
  for (size_t i = 0; i < values.size(); ++i) sum[i] += weight * values[i];
}

}  // namespace

ViewChanges::ViewChanges(Moments walk) : model_(kSmallRoomView) {
  // The small model's views come more often.
  if (!CanCut(walk)) model_ = kLargeRoomView;
  centre_.resize(ViewKindOf(model_).length);
  float count = 0;
  for (const Moment& moment : walk) {
    if (const Building::View* view = ViewOf(moment)) AddTo(centre_, UnitVector(*view)), ++count;
  }
  for (float& value : centre_) value *= kCentring / std::max(count, 1.F);
}

const Building::View* ViewChanges::ViewOf(const Moment& moment) const {
  const auto view = std::ranges::find(moment.views, model_, &Building::View::model);
  return view == moment.views.end() ? nullptr : &*view;
}

bool ViewChanges::CanCut(Moments run) const {
  return std::ranges::any_of(run, [&](const Moment& moment) { return ViewOf(moment) != nullptr; });
}

std::vector<ViewChanges::Spot> ViewChanges::SpotsOf(Moments run) const {
  std::vector<Spot> spots;
  std::vector<float> last(centre_.size());
  for (size_t i = 0; i < run.size(); ++i) {
    if (i == 0 || run[i].has_moved) spots.push_back({i, std::vector<float>(centre_.size())});
    const Building::View* view = ViewOf(run[i]);
    if (view == nullptr) continue;
    const std::vector<float> values = UnitVector(*view, centre_);
    const float novelty = std::min(1 - Dot(values, last), kMaxNovelty);
    if (novelty < kMinNovelty) continue;
    AddTo(spots.back().sum, last = values, novelty);
    spots.back().weight += novelty;
  }
  return spots;
}

std::vector<ViewChanges::Moments> ViewChanges::Cut(Moments run, float price,
                                                   double shortest_seconds) const {
  const std::vector<Spot> spots = SpotsOf(run);
  const auto part = [&](size_t first, size_t end) {
    return run.first(end < spots.size() ? spots[end].begin : run.size())
        .subspan(spots[first].begin);
  };
  // For the spots before each: the most variance that cuts explain, and where the last part begins.
  std::vector<std::pair<double, size_t>> best(spots.size() + 1, {-INFINITY, 0});
  best[0].first = 0;
  for (size_t end = 1; end <= spots.size(); ++end) {
    std::vector<float> sum(centre_.size());
    float weight = 0, explained = 0;
    for (size_t first = end; first-- > 0 && end - first <= kMaxSpotsInPart;) {
      if (spots[first].weight > 0) {
        AddTo(sum, spots[first].sum);
        explained = Dot(sum, sum) / (weight += spots[first].weight);
      }
      const Moments own = part(first, end);
      if (own.back().time - own[0].time + own[0].seconds < shortest_seconds) continue;
      best[end] = std::max(best[end], {best[first].first + explained - price, first});
    }
  }
  std::vector<Moments> parts;
  for (size_t end = spots.size(); end > 0; end = best[end].second)
    parts.push_back(part(best[end].second, end));
  std::ranges::reverse(parts);
  return parts;
}

}  // namespace placegraph
