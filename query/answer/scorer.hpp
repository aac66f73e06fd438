#pragma once

#include <algorithm>
#include <vector>

#include "query/answer/confidence.hpp"
#include "query/answer/cues.hpp"
#include "query/model/network.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// Each thread reuses one, so that a query allocates nothing for it.
struct FrameScores {
  bool is_scored = false;  // False if nothing known was seen. The scores are then meaningless.
  std::vector<Cue> cues;
  std::vector<Plate> plates;
  simd::Floats look;     // Each scene's log-ratio; empty without one.
  float look_share = 0;  // How much of the look is of scenes that the graph has.
  SignsRole signs = SignsRole::kNeutral;
  EvidenceKind evidence_kind = EvidenceKind::kUnreliable;
  Network::Pass pass;
  simd::Floats scores;         // r[s], padded.
  simd::Floats probabilities;  // Over all the graph's scenes, padded with 0.

  SceneId Winner() const { return std::ranges::max_element(probabilities) - probabilities.begin(); }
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

  // Rewrites scores as log-probabilities, up to a constant.
  virtual void ToLogProbabilities(simd::Floats& /*scores*/) const {}
};

}  // namespace placegraph
