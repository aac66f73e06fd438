#include "query/answer/plates.hpp"

#include <algorithm>

namespace placegraph {

void GatherPlates(const NameResolver& resolver, std::span<const SignMeaning> signs,
                  std::vector<Plate>& plates) {
  // The others are read in passing, or name a shop, a street or a station.
  constexpr double kPlatesOfThisPlace = 0.85;
  plates.clear();
  for (const SignMeaning& sign : signs) {
    if (sign.place.empty()) continue;
    const std::optional<SceneId> scene = resolver.FindScene(sign.place);
    if (!scene) continue;
    const auto known = std::ranges::find(plates, *scene, &Plate::scene);
    Plate& plate = known == plates.end() ? plates.emplace_back(Plate{*scene}) : *known;
    plate.trust = std::max(plate.trust, static_cast<float>(kPlatesOfThisPlace * sign.confidence));
  }
}

}  // namespace placegraph
