#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "query/answer/cues.hpp"
#include "query/model/fitted.hpp"
#include "query/model/network.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// How a frame's signs and plates affected its answer.
enum class SignsRole {
  kNeutral,     // There are none, or they say little for the winner.
  kSupporting,  // They favour the winner.
  kDisputed,    // They chose a winner that the rest of the frame contradicts.
};

// Each thread reuses one, so that a query allocates nothing for it.
struct FrameScores {
  bool is_scored = false;  // False if nothing known was seen. The scores are then meaningless.
  std::vector<Cue> cues;
  std::vector<Plate> plates;
  simd::Floats look;                // Each scene's log-ratio; empty without one.
  float look_share = 0;             // How much of the look is of scenes that the graph has.
  std::span<const float> building;  // The factor on each scene's prior; may be empty.
  SignsRole signs = SignsRole::kNeutral;
  ConfidenceTerms terms = {};
  Network::Pass pass;
  simd::Floats scores;         // r[s], padded.
  simd::Floats probabilities;  // Over all the graph's scenes, padded with 0.

  SceneId Winner() const {
    return simd::Run([&] { return simd::ArgMax(probabilities.data(), probabilities.size()); });
  }
};

// A method of maximum-λ label transfer. Threads may share one.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // From the cues, plates and look in `scored`, which are not all empty.
  virtual void Score(FrameScores& scored) const = 0;

  // The part of the scene's score that is due to scored.cues[cue].
  virtual double Contribution(const FrameScores& scored, size_t cue, SceneId scene) const = 0;

  virtual double ContributionOfPlates(const FrameScores& /*scored*/, SceneId /*scene*/) const {
    return 0;
  }

  // Each scene's probability before anything is seen. Empty if the method has none.
  virtual std::span<const float> prior() const { return {}; }

  // Rewrites scores as log-probabilities, up to a constant.
  virtual void ToLogProbabilities(simd::Floats& /*scores*/) const {}
};

}  // namespace placegraph
