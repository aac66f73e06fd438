#include "query/answer/unknown_scene.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace placegraph {
namespace {

constexpr size_t kMinScenes = 4;
constexpr float kNegligibleOdds = 2e-4F;

// A table omits the rare objects that counts include.
constexpr float kTableNovelty = 0.15F;
// The share of names that are unknown only because of their spelling.
constexpr float kMisspelledShare = 0.08F;
constexpr float kMinChance = 0.02F, kDistinctivenessFloor = 0.2F;

}  // namespace

UnknownScene::UnknownScene(const Graph& graph, const Fitted& fitted)
    : graph_(graph),
      fitted_(fitted),
      prior_odds_(std::pow(fitted.unknown_even_scenes /
                               static_cast<float>(std::max(graph.scenes.size(), kMinScenes)),
                           2.F)) {}

bool UnknownScene::IsSignificant(size_t unknown_names) const {
  return unknown_names > 0 || prior_odds_ > kNegligibleOdds;
}

void UnknownScene::Prepare() const {
  scenes_.resize(graph_.scenes.size());
  objects_.resize(graph_.objects.size());
  std::vector<std::vector<Occurrence>> occurrences(objects_.size());
  std::vector<size_t> edges(scenes_.size());
  for (ObjectId object = 0; object < objects_.size(); ++object) {
    occurrences[object] = graph_.Occurrences(object);
    for (const auto [scene, chance] : occurrences[object]) {
      ++edges[scene];
      scenes_[scene].mean_objects += chance;
      objects_[object].chances += chance;
    }
    for (const Edge& edge : graph_.objects[object].edges)
      scenes_[edge.scene].novelty += edge.images == 1 ? 1 : 0;
  }
  for (SceneId scene = 0; scene < scenes_.size(); ++scene) {
    // Good-Turing: objects that were seen once estimate how often a new one appears.
    SceneStats& stats = scenes_[scene];
    const SceneNode& node = graph_.scenes[scene];
    stats.novelty =
        (stats.novelty + 1) / (stats.mean_objects * static_cast<float>(node.EffectiveImages()) + 2);
    if (node.is_stated) stats.novelty = std::max(stats.novelty, kTableNovelty);
    stats.table.assign(std::bit_ceil(2 * edges[scene] + 1), {.log_ratio = std::log(stats.novelty)});
  }
  float total = 0;
  for (ObjectId object = 0; object < objects_.size(); ++object) {
    float share = 0;
    for (const auto [scene, chance] : occurrences[object])
      share += chance / scenes_[scene].mean_objects;
    total += objects_[object].background_rate = std::pow(share, fitted_.unknown_flattening);
  }
  // The fewer scenes a graph has, the fewer of an unknown scene's objects it knows.
  const float known = 1 - 0.5F / std::sqrt(static_cast<float>(scenes_.size()));
  for (ObjectStats& stats : objects_) stats.background_rate *= total > 0 ? known / total : 0;
  for (ObjectId object = 0; object < objects_.size(); ++object) {
    for (const Occurrence occurrence : occurrences[object]) AddOccurrence(object, occurrence);
  }
}

void UnknownScene::AddOccurrence(ObjectId object, Occurrence occurrence) const {
  SceneStats& stats = scenes_[occurrence.scene];
  const float ratio = occurrence.chance / stats.mean_objects / objects_[object].background_rate;
  const float distinctiveness = Distinctiveness(occurrence.chance, object);
  stats.table[stats.Slot(object)] = {object, std::log(std::lerp(ratio, 1.F, stats.novelty)),
                                     distinctiveness};
  stats.distinctiveness += occurrence.chance * distinctiveness;
}

size_t UnknownScene::SceneStats::Slot(ObjectId object) const {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;  // Spreads ids that follow each other.
  const size_t mask = table.size() - 1;
  size_t slot = (object * kGoldenRatio >> 32) & mask;
  while (table[slot].object != object && table[slot].object != kNoObject) slot = (slot + 1) & mask;
  return slot;
}

float UnknownScene::Distinctiveness(float chance, ObjectId object) const {
  const auto others = static_cast<float>(std::max<size_t>(2, scenes_.size()) - 1);
  const float in_others = std::max(0.F, objects_[object].chances - chance) / others;
  return chance > in_others ? chance * std::log((chance + kMinChance) / (in_others + kMinChance))
                            : 0;
}

float UnknownScene::Odds(std::span<const Cue> cues, size_t unknown_names, SceneId scene) const {
  std::call_once(is_prepared_, [&] { Prepare(); });
  const SceneStats& stats = scenes_[scene];
  auto count = static_cast<float>(unknown_names);
  float log_ratio = count * std::log(std::max(stats.novelty, kMisspelledShare)), observed = 0;
  for (const Cue& cue : cues) {
    if (cue.is_sign) continue;
    const ObjectEvidence& entry = stats.table[stats.Slot(cue.object)];
    log_ratio += cue.trust * entry.log_ratio;
    observed += cue.trust * entry.distinctiveness;
    count += cue.trust;
  }
  if (count == 0) return 0;
  // A short list has less evidence than a whole image.
  const float expected = stats.distinctiveness * std::min(1.F, count / stats.mean_objects);
  const float log_odds =
      log_ratio / std::sqrt(std::max(1.F, count)) +
      fitted_.unknown_distinctiveness *
          std::log((observed + kDistinctivenessFloor) / (expected + kDistinctivenessFloor));
  return prior_odds_ * std::exp(std::min(-log_odds, 20.F));
}

}  // namespace placegraph
