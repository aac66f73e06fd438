#include "query/answer/scene_families.hpp"

#include <algorithm>
#include <cmath>

#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

// A kind with this share of its family is sure enough to be named. Otherwise each keeps only a
// sliver, which leaves them in order in the ranking.
constexpr float kClearShare = 0.85F, kKeptShare = 0.01F;
// So is one that leads, and whose look is sevenfold the general name's: the prior alone holds it
// back.
constexpr float kClearLead = 2;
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

float SceneFamilies::ChanceOfWinner(const FrameScores& scored) const {
  const SceneId winner = scored.Winner();
  float chance = scored.probabilities[winner];
  const auto family = std::ranges::find(families_, winner, &Family::general);
  if (family == families_.end()) return chance;
  for (const SceneId kind : family->kinds) chance += scored.probabilities[kind];
  return chance;
}

void SceneFamilies::Join(FrameScores& scored) const {
  simd::Floats& chances = scored.probabilities;
  const auto set = [&](SceneId scene, float chance) {
    const float change = std::log(chance / chances[scene]);
    scored.scores[scene] += change;
    if (!scored.look.empty()) scored.look[scene] += change;
    chances[scene] = chance;
  };
  for (const auto& [general, kinds] : families_) {
    float all = chances[general], moved = 0;
    for (const SceneId kind : kinds) all += chances[kind];
    const auto is_clear = [&, head = general](SceneId kind) {
      return chances[kind] >= kClearShare * all ||
             (chances[kind] > chances[head] && !scored.look.empty() &&
              scored.look[kind] - scored.look[head] > kClearLead);
    };
    if (chances[general] < kNegligibleChance || std::ranges::any_of(kinds, is_clear)) continue;
    for (const SceneId kind : kinds) {
      if (chances[kind] < kNegligibleChance) continue;
      moved += chances[kind] * (1 - kKeptShare);
      set(kind, chances[kind] * kKeptShare);
    }
    set(general, chances[general] + moved);
  }
}

}  // namespace placegraph
