#pragma once

#include <span>
#include <vector>

#include "query/evidence.hpp"
#include "query/network.hpp"
#include "query/simd.hpp"

namespace placegraph {

// The verdict on one list. Each thread keeps one, so that a query allocates nothing for it.
struct Verdict {
  std::vector<Cue> cues;
  bool is_doubtful = false;  // The list is too shaky for a confident answer, whatever its scores.
  Network::Pass pass;
  simd::Floats scores;         // r[s], padded.
  simd::Floats probabilities;  // Over all the graph's scenes, padded with 0.
};

// A method of maximum-λ label transfer. Threads may share one.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // From verdict.cues, which are not empty.
  virtual void Score(Verdict& verdict) const = 0;

  // The part of the scene's score that is due to verdict.cues[cue].
  virtual double Contribution(const Verdict& verdict, size_t cue, SceneId scene) const = 0;

  // Rewrites verdict.scores as log-probabilities, up to a constant.
  virtual void ToLogProbabilities(Verdict& verdict) const = 0;
};

}  // namespace placegraph
