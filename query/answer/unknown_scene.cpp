#include "query/answer/unknown_scene.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace placegraph {
namespace {

constexpr size_t kFewestScenes = 4;
constexpr float kNegligibleOdds = 2e-4F;

// A table leaves out the odd things that counts show.
constexpr float kNoveltyOfTable = 0.15F;
// This share of names may be unknown only because of how they are written.
constexpr float kStrangeNames = 0.08F;
constexpr float kLeastChance = 0.02F, kLittleTold = 0.2F;

}  // namespace

UnknownScene::UnknownScene(const Graph& graph, const Fitted& fitted)
    : graph_(graph),
      fitted_(fitted),
      prior_odds_(std::pow(fitted.unknown_even_scenes /
                               static_cast<float>(std::max(graph.scenes.size(), kFewestScenes)),
                           2.F)) {}

bool UnknownScene::Matters(size_t unknown_names) const {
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
      scenes_[scene].things += chance;
      objects_[object].chances += chance;
    }
    for (const Edge& edge : graph_.objects[object].edges)
      scenes_[edge.scene].novelty += edge.images == 1 ? 1 : 0;
  }
  for (SceneId scene = 0; scene < scenes_.size(); ++scene) {
    // Good and Turing: what was seen once tells how often something new is seen.
    SceneFacts& facts = scenes_[scene];
    const SceneNode& node = graph_.scenes[scene];
    facts.novelty =
        (facts.novelty + 1) / (facts.things * static_cast<float>(node.EffectiveImages()) + 2);
    if (node.is_stated) facts.novelty = std::max(facts.novelty, kNoveltyOfTable);
    facts.sightings.assign(std::bit_ceil(2 * edges[scene] + 1), {.fit = std::log(facts.novelty)});
  }
  float total = 0;
  for (ObjectId object = 0; object < objects_.size(); ++object) {
    float share = 0;
    for (const auto [scene, chance] : occurrences[object]) share += chance / scenes_[scene].things;
    total += objects_[object].background_rate = std::pow(share, fitted_.unknown_flattening);
  }
  // The fewer scenes a graph has, the more of an unknown place's things it has never seen.
  const float known = 1 - 0.5F / std::sqrt(static_cast<float>(scenes_.size()));
  for (ObjectFacts& facts : objects_) facts.background_rate *= total > 0 ? known / total : 0;
  for (ObjectId object = 0; object < objects_.size(); ++object) {
    for (const Occurrence occurrence : occurrences[object]) AddSighting(object, occurrence);
  }
}

void UnknownScene::AddSighting(ObjectId object, Occurrence occurrence) const {
  SceneFacts& facts = scenes_[occurrence.scene];
  const float usual = occurrence.chance / facts.things / objects_[object].background_rate;
  const float distinctiveness = Distinctiveness(occurrence.chance, object);
  facts.sightings[facts.Slot(object)] = {object, std::log(std::lerp(usual, 1.F, facts.novelty)),
                                         distinctiveness};
  facts.distinctiveness += occurrence.chance * distinctiveness;
}

size_t UnknownScene::SceneFacts::Slot(ObjectId object) const {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;  // Spreads ids that follow each other.
  const size_t mask = sightings.size() - 1;
  size_t slot = (object * kGoldenRatio >> 32) & mask;
  while (sightings[slot].object != object && sightings[slot].object != kNoObject)
    slot = (slot + 1) & mask;
  return slot;
}

float UnknownScene::Distinctiveness(float chance, ObjectId object) const {
  const auto others = static_cast<float>(std::max<size_t>(2, scenes_.size()) - 1);
  const float in_others = std::max(0.F, objects_[object].chances - chance) / others;
  return chance > in_others
             ? chance * std::log((chance + kLeastChance) / (in_others + kLeastChance))
             : 0;
}

float UnknownScene::Odds(std::span<const Cue> cues, size_t unknown_names, SceneId scene) const {
  std::call_once(is_prepared_, [&] { Prepare(); });
  const SceneFacts& facts = scenes_[scene];
  auto things = static_cast<float>(unknown_names);
  float fit = things * std::log(std::max(facts.novelty, kStrangeNames)), told = 0;
  for (const Cue& cue : cues) {
    if (cue.is_sign) continue;
    const Sighting& sighting = facts.sightings[facts.Slot(cue.object)];
    fit += cue.trust * sighting.fit;
    told += cue.trust * sighting.distinctiveness;
    things += cue.trust;
  }
  if (things == 0) return 0;
  // A short list cannot hold all that an image does.
  const float expected = facts.distinctiveness * std::min(1.F, things / facts.things);
  const float lead =
      fit / std::sqrt(std::max(1.F, things)) +
      fitted_.unknown_distinctiveness * std::log((told + kLittleTold) / (expected + kLittleTold));
  return prior_odds_ * std::exp(std::min(-lead, 20.F));
}

}  // namespace placegraph
