#include "query/answer/confidence.hpp"

#include <algorithm>

#include "query/answer/scorer.hpp"
#include "query/model/model.hpp"

namespace placegraph {
namespace {

// Most objects never occur in the winning scene, as with a bathtub, a tractor and a whiteboard.
bool IsMostlyUnexplained(const Graph& graph, const FrameScores& scored) {
  if (ListSize(scored.cues.size()) == kListSizes - 1) return false;
  const SceneId winner = scored.Winner();
  const auto is_unexplained = [&](const Cue& cue) {
    return !cue.is_sign && graph.Chance(cue.object, winner) == 0;
  };
  return 2 * std::ranges::count_if(scored.cues, is_unexplained) > std::ssize(scored.cues);
}

// A "hospice bed" may be in no bedroom. So guessed names must not supply much of the score, nor
// match a rare object that the winner lacks.
bool ReliesOnGuesses(const NameResolver& resolver, const Scorer& scorer,
                     const FrameScores& scored) {
  constexpr double kMaxGuessedShare = 0.3;
  const SceneId winner = scored.Winner();
  double guessed = 0, all = 0;
  for (size_t i = 0; i < scored.cues.size(); ++i) {
    const Cue& cue = scored.cues[i];
    const double part = std::max(0.0, scorer.Contribution(scored, i, winner));
    all += part;
    if (cue.trust > kGuessTrust) continue;
    guessed += part;
    if (!resolver.IsOftenCounted(cue.object) && resolver.graph().Chance(cue.object, winner) == 0)
      return true;
  }
  return guessed > kMaxGuessedShare * all;
}

}  // namespace

EvidenceKind EvidenceKindOf(const NameResolver& resolver, const Scorer& scorer,
                            const FrameScores& scored, size_t unknown_names, bool has_guesses,
                            bool has_sensor) {
  const bool has_look_or_sign = !scored.look.empty() || scored.signs == SignsRole::kSupporting;
  // With most names unknown, this may be a place that the graph has never seen.
  if (unknown_names > scored.cues.size() + (has_look_or_sign ? 1 : 0))
    return EvidenceKind::kUnreliable;
  if (scored.signs == SignsRole::kDisputed) return EvidenceKind::kUnreliable;
  if (has_look_or_sign) return EvidenceKind::kSingleFrame;
  // Guessed names, weak detections and bare walls are not enough on their own.
  const auto is_strong = [&](const Cue& cue) {
    return !cue.is_sign && cue.trust > kGuessTrust && !resolver.IsBackground(cue.object);
  };
  const bool is_reliable = std::ranges::any_of(scored.cues, is_strong) &&
                           !(has_guesses && ReliesOnGuesses(resolver, scorer, scored)) &&
                           (has_sensor || !IsMostlyUnexplained(resolver.graph(), scored));
  return is_reliable ? EvidenceKindOfList(scored.cues.size(), has_sensor)
                     : EvidenceKind::kUnreliable;
}

EvidenceKind EvidenceKindOfList(size_t cues, bool has_sensor) {
  if (ListSize(cues) < kListSizes - 1) return EvidenceKind::kSingleFrame;
  return has_sensor ? EvidenceKind::kSegmentation : EvidenceKind::kCompleteList;
}

double ConfidenceThreshold(EvidenceKind evidence_kind) {
  // Complete lists mostly score far above the threshold, so a lower one still gives 90% precision.
  constexpr double kCompleteListThreshold = 0.7, kSegmentationThreshold = 0.9;
  if (evidence_kind == EvidenceKind::kSegmentation) return kSegmentationThreshold;
  return evidence_kind == EvidenceKind::kCompleteList ? kCompleteListThreshold : kConfident;
}

bool IsConfident(double confidence, EvidenceKind evidence_kind) {
  return evidence_kind != EvidenceKind::kUnreliable &&
         confidence >= ConfidenceThreshold(evidence_kind);
}

}  // namespace placegraph
