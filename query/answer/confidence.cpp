#include "query/answer/confidence.hpp"

#include <algorithm>

#include "query/answer/cues.hpp"
#include "query/model/model.hpp"

namespace placegraph {

Grounds GroundsOf(const Seen& seen) {
  // With most names unknown, this may be a place that the graph has never seen.
  if (seen.unknown_names > seen.cues.size() + (seen.has_look_or_plate ? 1 : 0))
    return Grounds::kShaky;
  if (seen.has_look_or_plate) return Grounds::kGlimpse;
  // Guessed names and faint detections do not bear an answer alone.
  if (std::ranges::none_of(seen.cues, [](const Cue& cue) { return cue.trust > kTrustInGuess; })) {
    return Grounds::kShaky;
  }
  const bool is_long = ListSize(seen.cues.size()) == kListSizes - 1;
  return is_long && !seen.has_sensor ? Grounds::kInventory : Grounds::kGlimpse;
}

bool IsConfident(double confidence, Grounds grounds) {
  // An inventory's answers mostly lie far above the bar, so nine in ten are right at a lower one.
  constexpr double kConfidentOfInventory = 0.7;
  return grounds != Grounds::kShaky &&
         confidence >= (grounds == Grounds::kInventory ? kConfidentOfInventory : kConfident);
}

}  // namespace placegraph
