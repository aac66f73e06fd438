#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "placegraph/answer.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// Turns scores into an answer's ranking. The graph and the hierarchy must outlive it.
class Ranker {
 public:
  Ranker(const Graph& graph, const Hierarchy& hierarchy, std::vector<SceneId> possible);

  // The winner is by default the scene with the highest score. Returns the ranked scenes, which are
  // valid until this thread's next call.
  std::span<const SceneId> Rank(const simd::Floats& scores, const simd::Floats& probabilities,
                                size_t top, Answer& answer,
                                std::optional<SceneId> winner = {}) const;

  // The possible scene with the highest score.
  SceneId Best(const simd::Floats& scores) const;

  const std::vector<SceneId>& possible() const { return possible_; }
  const simd::Floats& is_possible() const { return is_possible_; }  // 1 or 0 for each scene.

 private:
  const Graph& graph_;
  const Hierarchy& hierarchy_;
  std::vector<SceneId> possible_;
  simd::Floats is_possible_;
  std::vector<simd::Floats> is_under_;  // Each scene's share in each branch.
};

}  // namespace placegraph
