#pragma once

#include <vector>

#include "graph/scenes/graph.hpp"
#include "query/answer/scorer.hpp"

namespace placegraph {

// The rule of Marzuki et al. 2016: r[s] = Σ D[o]·C[o,s]. It is not probabilistic, so a scene's
// probability is just its share of Σ r. The graph must outlive it.
class PaperScorer : public Scorer {
 public:
  explicit PaperScorer(const Graph& graph);

  void Score(FrameScores& scored) const override;
  double Contribution(const FrameScores& scored, size_t cue, SceneId scene) const override;
  void ToLogProbabilities(simd::Floats& scores) const override;

 private:
  const Graph& graph_;
  std::vector<std::vector<double>> shares_;  // C, along each object's edges.
};

}  // namespace placegraph
