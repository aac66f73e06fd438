#include "query/answer/scene_families.hpp"

#include <algorithm>
#include <cmath>

#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

// A kind with this share of its family is sure enough to be named. Otherwise each keeps only a
// sliver, which leaves them in order in the ranking.
constexpr float kClearShare = 0.85F, kKeptShare = 0.01F;
constexpr float kNegligibleChance = 1e-12F;

}  // namespace

SceneFamilies::SceneFamilies(const NameResolver& resolver, const simd::Floats& is_possible,
                             std::span<const SceneId> listed) {
  for (const Rule& rule : ParseRules(embedded::Vocabulary("scene_families.txt"))) {
    const std::optional<SceneId> general = resolver.FindExactScene(rule.head);
    if (!general || is_possible[*general] == 0) continue;
    Family& family = families_.emplace_back(Family{*general});
    for (const std::string_view name : rule.items) {
      const std::optional<SceneId> kind = resolver.FindExactScene(name);
      if (kind && std::ranges::count(listed, *kind) == 0) family.kinds.push_back(*kind);
    }
  }
}

void SceneFamilies::Join(FrameScores& scored) const {
  simd::Floats& chances = scored.probabilities;
  const auto set = [&](SceneId scene, float chance) {
    const float change = std::log(chance / chances[scene]);
    scored.scores[scene] += change;
    scored.look[scene] += change;
    chances[scene] = chance;
  };
  for (const auto& [general, kinds] : families_) {
    float all = chances[general], best = 0, moved = 0;
    for (const SceneId kind : kinds) {
      all += chances[kind];
      best = std::max(best, chances[kind]);
    }
    if (chances[general] < kNegligibleChance || best >= kClearShare * all) continue;
    for (const SceneId kind : kinds) {
      if (chances[kind] < kNegligibleChance) continue;
      moved += chances[kind] * (1 - kKeptShare);
      set(kind, chances[kind] * kKeptShare);
    }
    set(general, chances[general] + moved);
  }
}

}  // namespace placegraph
