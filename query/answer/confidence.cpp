#include "query/answer/confidence.hpp"

#include <algorithm>

#include "query/answer/cues.hpp"
#include "query/model/model.hpp"

namespace placegraph {

Grounds GroundsOf(const NameResolver& resolver, const Seen& seen) {
  const bool has_more = seen.has_look || seen.signs == SignsRole::kBearing;
  // With most names unknown, this may be a place that the graph has never seen.
  if (seen.unknown_names > seen.cues.size() + (has_more ? 1 : 0) ||
      seen.signs == SignsRole::kDisputed) {
    return Grounds::kShaky;
  }
  if (has_more) return Grounds::kGlimpse;
  // Guessed names, faint detections and bare walls do not bear an answer alone.
  const auto is_firm = [&](const Cue& cue) {
    return !cue.is_sign && cue.trust > kTrustInGuess && !resolver.IsBackground(cue.object);
  };
  if (std::ranges::none_of(seen.cues, is_firm)) return Grounds::kShaky;
  if (seen.is_ill_founded) return Grounds::kShaky;
  return GroundsOfList(seen.cues.size(), seen.has_sensor);
}

Grounds GroundsOfList(size_t cues, bool has_sensor) {
  if (ListSize(cues) < kListSizes - 1) return Grounds::kGlimpse;
  return has_sensor ? Grounds::kSegmented : Grounds::kInventory;
}

double BarOf(Grounds grounds) {
  // An inventory's answers mostly lie far above the bar, so nine in ten are right at a lower one.
  constexpr double kConfidentOfInventory = 0.7, kConfidentOfSegments = 0.9;
  if (grounds == Grounds::kSegmented) return kConfidentOfSegments;
  return grounds == Grounds::kInventory ? kConfidentOfInventory : kConfident;
}

bool IsConfident(double confidence, Grounds grounds) {
  return grounds != Grounds::kShaky && confidence >= BarOf(grounds);
}

}  // namespace placegraph
