#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "placegraph/answer.hpp"
#include "query/answer/confidence.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// How the scenes stand, after one frame or after many.
struct Standing {
  const simd::Floats& scores;
  const simd::Floats& probabilities;
  Grounds grounds;
  std::optional<SceneId> winner;  // By default the one with the highest score.
};

// Words a standing as an answer. The graph and the hierarchy must outlive it.
class Ranker {
 public:
  Ranker(const Graph& graph, const Hierarchy& hierarchy, std::vector<SceneId> possible);

  // Returns the ranked scenes, which are valid until this thread's next call.
  std::span<const SceneId> Rank(const Standing& standing, size_t places, Answer& answer) const;

  const std::vector<SceneId>& possible() const { return possible_; }
  const simd::Floats& is_possible() const { return is_possible_; }  // 1 or 0 for each scene.

 private:
  const Graph& graph_;
  const Hierarchy& hierarchy_;
  std::vector<SceneId> possible_;
  simd::Floats is_possible_;
  std::vector<simd::Floats> is_under_;  // The same for each branch.
};

}  // namespace placegraph
