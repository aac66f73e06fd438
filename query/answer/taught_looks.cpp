#include "query/answer/taught_looks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

// The cosine with a scene's mean view at which it is as likely as all the looks together. Fitted
// on kinds of room that were taught from five photographs. The small network's views are more
// alike.
constexpr float kEvenLargeCosine = 0.86F, kEvenSmallCosine = 0.93F;
constexpr float kLargeSteepness = 50, kSmallSteepness = 80;

}  // namespace

std::vector<Look> WithTaughtLooks(std::span<const TaughtLook> taught, std::span<const View> views,
                                  std::span<const Look> looks) {
  std::vector<Look> all(looks.begin(), looks.end());
  float total = 1;
  for (size_t first = 0; first < taught.size();) {
    // A scene has a mean for each model, and the first that the frame has too is the best.
    const std::string& scene = taught[first].scene;
    bool is_matched = false;
    for (; first < taught.size() && taught[first].scene == scene; ++first) {
      const View &mean = taught[first].mean, *view = FindView(views, mean.model);
      if (view == nullptr || std::exchange(is_matched, true)) continue;
      const float cosine =
          Dot(mean.values, view->values) /
          std::sqrt(Dot(mean.values, mean.values) * Dot(view->values, view->values) + 1e-9F);
      const float odds =
          std::exp(mean.model == kLargeFrameView ? kLargeSteepness * (cosine - kEvenLargeCosine)
                                                 : kSmallSteepness * (cosine - kEvenSmallCosine));
      const auto named = std::ranges::find(all, scene, &Look::scene);
      (named == all.end() ? all.emplace_back(Look{scene, 0}) : *named).probability += odds;
      total += odds;
    }
  }
  for (Look& look : all) look.probability /= total;
  return all;
}

std::vector<TaughtLook> TeachLooks(std::vector<TaughtLook> base,
                                   std::span<const Observation> observations) {
  // In each scene, the large model comes first.
  std::map<std::pair<std::string, bool>, TaughtLook> means;
  const auto add = [&](const std::string& scene, uint64_t images, const View& view) {
    TaughtLook& own = means
                          .try_emplace({SceneKey(scene), view.model != kLargeFrameView},
                                       TaughtLook{scene, 0, view})
                          .first->second;
    const float share = static_cast<float>(images) / static_cast<float>(own.images += images);
    std::ranges::transform(own.mean.values, view.values, own.mean.values.begin(),
                           [&](float mean, float value) { return std::lerp(mean, value, share); });
  };
  for (const TaughtLook& look : base) add(look.scene, look.images, look.mean);
  for (const Observation& observation : observations) {
    for (const View& view : observation.views) {
      if (ViewKindOf(view.model).teaches) add(observation.scene, 1, view);
    }
  }
  base.clear();
  for (auto& [key, look] : means) base.push_back(std::move(look));
  return base;
}

}  // namespace placegraph
