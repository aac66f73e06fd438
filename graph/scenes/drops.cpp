#include "graph/scenes/drops.hpp"

#include <algorithm>
#include <map>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {

std::string_view DropKind(std::string_view scene) {
  static const NameMap<std::string_view> kKinds = [] {
    NameMap<std::string_view> kinds;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("drops.txt"))) {
      for (const std::string_view name : rule.items) kinds[SceneKey(name)] = rule.head;
    }
    return kinds;
  }();
  const std::string_view* kind = Find(kKinds, SceneKey(scene));
  return kind ? *kind : "";
}

std::optional<std::string> DropInView(std::span<const Look> looks) {
  // A false warning costs a moment, so a frame need not be sure. One in 600 of a robot's frames of
  // rooms reaches this.
  constexpr float kMinDropChance = 0.2F, kNegligibleLook = 0.005F;
  std::map<std::string_view, float> kinds;
  std::vector<Look> drops;
  float total = 0;
  for (const Look& look : looks) {
    if (look.probability < kNegligibleLook || DropKind(look.scene).empty()) continue;
    kinds[DropKind(drops.emplace_back(look).scene)] += look.probability;
    total += look.probability;
  }
  if (total < kMinDropChance) return std::nullopt;
  const auto rank = [&](const Look& look) {
    return std::pair(kinds[DropKind(look.scene)], look.probability);
  };
  return std::ranges::max(drops, {}, rank).scene;
}

}  // namespace placegraph
