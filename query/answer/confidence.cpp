#include "query/answer/confidence.hpp"

#include <algorithm>

#include "query/answer/scorer.hpp"
#include "query/model/model.hpp"

namespace placegraph {
namespace {

// A bathtub with a tractor and a board rubber is no sure bathroom: most of it is unexplained.
bool IsMostlyForeign(const Graph& graph, const FrameScores& scored) {
  if (ListSize(scored.cues.size()) == kListSizes - 1) return false;
  const SceneId winner = scored.Winner();
  const auto is_foreign = [&](const Cue& cue) {
    return !cue.is_sign && graph.Chance(cue.object, winner) == 0;
  };
  return 2 * std::ranges::count_if(scored.cues, is_foreign) > std::ssize(scored.cues);
}

// A "hospice bed" beside a pillow may be in no bedroom. So guesses must not bear much of the
// answer, nor speak of a rare thing that the winner lacks.
bool LeansOnGuesses(const NameResolver& resolver, const Scorer& scorer, const FrameScores& scored) {
  constexpr double kMostFromGuesses = 0.3;
  const SceneId winner = scored.Winner();
  double guessed = 0, all = 0;
  for (size_t i = 0; i < scored.cues.size(); ++i) {
    const Cue& cue = scored.cues[i];
    const double part = std::max(0.0, scorer.Contribution(scored, i, winner));
    all += part;
    if (cue.trust > kTrustInGuess) continue;
    guessed += part;
    if (!resolver.IsOftenCounted(cue.object) && resolver.graph().Chance(cue.object, winner) == 0)
      return true;
  }
  return guessed > kMostFromGuesses * all;
}

}  // namespace

EvidenceKind EvidenceKindOf(const NameResolver& resolver, const Scorer& scorer,
                            const FrameScores& scored, size_t unknown_names, bool has_guesses,
                            bool has_sensor) {
  const bool has_more = !scored.look.empty() || scored.signs == SignsRole::kSupporting;
  // With most names unknown, this may be a place that the graph has never seen.
  if (unknown_names > scored.cues.size() + (has_more ? 1 : 0)) return EvidenceKind::kUnreliable;
  if (scored.signs == SignsRole::kDisputed) return EvidenceKind::kUnreliable;
  if (has_more) return EvidenceKind::kSingleFrame;
  // Guessed names, faint detections and bare walls are not enough on their own.
  const auto is_firm = [&](const Cue& cue) {
    return !cue.is_sign && cue.trust > kTrustInGuess && !resolver.IsBackground(cue.object);
  };
  const bool is_reliable = std::ranges::any_of(scored.cues, is_firm) &&
                           !(has_guesses && LeansOnGuesses(resolver, scorer, scored)) &&
                           (has_sensor || !IsMostlyForeign(resolver.graph(), scored));
  return is_reliable ? EvidenceKindOfList(scored.cues.size(), has_sensor)
                     : EvidenceKind::kUnreliable;
}

EvidenceKind EvidenceKindOfList(size_t cues, bool has_sensor) {
  if (ListSize(cues) < kListSizes - 1) return EvidenceKind::kSingleFrame;
  return has_sensor ? EvidenceKind::kSegmentation : EvidenceKind::kCompleteList;
}

double ConfidenceThreshold(EvidenceKind evidence_kind) {
  // An inventory's answers mostly lie far above the bar, so nine in ten are right at a lower one.
  constexpr double kConfidentOfInventory = 0.7, kConfidentOfSegments = 0.9;
  if (evidence_kind == EvidenceKind::kSegmentation) return kConfidentOfSegments;
  return evidence_kind == EvidenceKind::kCompleteList ? kConfidentOfInventory : kConfident;
}

bool IsConfident(double confidence, EvidenceKind evidence_kind) {
  return evidence_kind != EvidenceKind::kUnreliable &&
         confidence >= ConfidenceThreshold(evidence_kind);
}

}  // namespace placegraph
