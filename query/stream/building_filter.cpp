#include "query/stream/building_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/scenes/views.hpp"
#include "query/answer/confidence.hpp"
#include "query/stream/stream_clock.hpp"

namespace placegraph {
namespace {

constexpr float kMeanSecondsInBuilding = 600;
// A stay of T seconds in one kind of room counts as ln(1 + T / this) observations, so that an hour
// in a clinic's office does not make it an office building.
constexpr float kFirstLookSeconds = 3;
// This much of the usual prior always stays, so that a wrong belief cannot hide what would undo it.
constexpr float kUsualShare = 0.15F;

}  // namespace

void BuildingFilter::Observe(const FrameScores& scored, float seconds) {
  const BuildingKinds& kinds = classifier_->building_kinds();
  if (belief_.empty()) {
    ratios_ = kinds.Ratios(belief_ = kinds.usual());
    seconds_in_.resize(ratios_.size());
  }
  const std::span probabilities(scored.probabilities.data(), ratios_.size());
  const float weight = std::log1p(seconds / (kFirstLookSeconds + Dot(probabilities, seconds_in_)));
  const std::vector<float> likelihoods = kinds.Likelihoods(probabilities, ratios_);
  const float moved = -std::expm1(-seconds / kMeanSecondsInBuilding);
  for (size_t kind = 0; kind < belief_.size(); ++kind) {
    belief_[kind] = std::lerp(belief_[kind], kinds.usual()[kind], moved) *
                    std::pow(likelihoods[kind] + 1e-9F, weight);
  }
  const float total = std::accumulate(belief_.begin(), belief_.end(), 0.F);
  BuildingKinds::Belief hedged = belief_;
  for (size_t kind = 0; kind < belief_.size(); ++kind)
    hedged[kind] = std::lerp(belief_[kind] /= total, kinds.usual()[kind], kUsualShare);
  ratios_ = kinds.Ratios(hedged);
  for (size_t scene = 0; scene < ratios_.size(); ++scene)
    seconds_in_[scene] = (1 - moved) * seconds_in_[scene] + seconds * probabilities[scene];
}

void BuildingFilter::Update(const FrameScores& scored, float elapsed, Answer& answer) {
  if (scored.is_scored && !scored.look.empty() && classifier_->may_infer_building())
    Observe(scored, std::min(elapsed, kLongestFrameSeconds) * scored.look_share);
  if (belief_.empty()) return;
  // The first kind has no name, and says nothing for or against the others.
  const auto best = std::max_element(belief_.begin() + 1, belief_.end());
  if (*best >= kConfident * std::accumulate(belief_.begin() + 1, belief_.end(), 0.F))
    answer.building = classifier_->building_kinds().names()[best - belief_.begin()];
}

}  // namespace placegraph
