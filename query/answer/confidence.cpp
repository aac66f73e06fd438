#include "query/answer/confidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "query/answer/scorer.hpp"
#include "query/model/model.hpp"

namespace placegraph {
namespace {

// Beyond this a softmax says little more about being right.
constexpr float kMaxChance = 0.99F;

// A frame's objects, counted by what they are worth to its winner.
struct Grounds {
  float objects = 0;
  float firm = 0;         // Neither guessed, faint, nor in every room.
  float rare = 0;         // Firm, at home there, and seldom counted, so they tell much.
  float unexplained = 0;  // Never seen in the winning scene.
};

Grounds GroundsOf(const NameResolver& resolver, std::span<const Cue> cues, SceneId winner) {
  // A long list always has some oddities.
  const bool is_short = ListSize(cues.size()) < kListSizes - 1;
  Grounds grounds;
  for (const Cue& cue : cues) {
    if (cue.is_sign) continue;
    const bool is_firm = cue.trust > kGuessTrust && !resolver.IsBackground(cue.object);
    const bool is_rare = is_firm && !resolver.IsOftenCounted(cue.object);
    ++grounds.objects;
    grounds.firm += is_firm ? 1 : 0;
    if (!is_short && !is_rare) continue;
    const bool is_explained = resolver.graph().Chance(cue.object, winner) > 0;
    grounds.rare += is_rare && is_explained ? 1 : 0;
    grounds.unexplained += is_short && !is_explained ? 1 : 0;
  }
  return grounds;
}

float OneIf(bool holds) { return holds ? 1 : 0; }

// A few strange things are usual. This rises from 0 to 1 as they become most of the list.
float Mostly(float some, float all) {
  return std::clamp(4 * some / (all + 1e-6F) - 1.6F, 0.F, 1.F);
}

}  // namespace

ConfidenceTerms TermsOfConfidence(const NameResolver& resolver, const FrameScores& scored,
                                  float chance, size_t unknown_names, bool has_sensor) {
  const SceneId winner = scored.Winner();
  chance = std::clamp(chance, 1e-9F, kMaxChance);
  const float odds = std::log(chance / (1 - chance));
  const Grounds grounds = GroundsOf(resolver, scored.cues, winner);
  // A look, or a sign that favours the winner, stands without the names.
  const float look = scored.look.empty() ? 0 : scored.look_share;
  const float other = scored.signs == SignsRole::kSupporting ? 1 : look, names = 1 - other;
  // Tables state rare things that annotators never count. One alone may be a misreading.
  const float stated = names * OneIf(resolver.graph().scenes[winner].is_stated);
  const auto unknown = static_cast<float>(unknown_names);
  // A doubt takes away a share of the odds, so that no score is high enough to outweigh it.
  const float doubt = std::max(0.F, odds + 1);
  return {odds,
          names - stated,
          names * OneIf(has_sensor),
          stated * std::max(0.F, grounds.rare - 1) / std::max(1.F, grounds.objects - 1),
          names * OneIf(has_sensor && ListSize(scored.cues.size()) == kListSizes - 1) * doubt,
          Mostly(unknown, unknown + grounds.objects + other) * doubt,
          names * OneIf(grounds.firm == 0) * doubt,
          names * OneIf(!has_sensor) * Mostly(grounds.unexplained, grounds.objects) * doubt,
          OneIf(scored.signs == SignsRole::kDisputed) * doubt};
}

void ApplyConfidence(const ConfidenceTerms& weights, FrameScores& scored) {
  const float odds = std::inner_product(weights.begin(), weights.end(), scored.terms.begin(), 0.F);
  const float confidence = 1 / (1 + std::exp(-odds));
  simd::Floats& chances = scored.probabilities;
  const SceneId winner = scored.Winner();
  const float before = std::min(std::exchange(chances[winner], 0), kMaxChance);
  simd::Run([&] {
    const float second = simd::Max(chances.data(), chances.size());
    const float scale = std::min((1 - confidence) / (1 - before), kMaxChance * confidence / second);
    simd::Scale(chances.data(), scale, chances.size());
  });
  chances[winner] = confidence;
}

}  // namespace placegraph
