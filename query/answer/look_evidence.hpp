#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "graph/scenes/name_resolver.hpp"
#include "placegraph/answer.hpp"
#include "placegraph/frame.hpp"
#include "query/model/fitted.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// What the look of a frame says about the place. A scene classifier knows fewer scenes than the
// graph, so each scene that it leaves out takes a part of the evidence for those with like objects.
// Threads may share one. The resolver must outlive it.
class LookEvidence {
 public:
  // `is_possible` is 1 for each scene that the user has not ruled out, and is padded.
  LookEvidence(const NameResolver& resolver, const Fitted& fitted, simd::Floats is_possible);

  // Sets each scene's log of how much likelier the looks are there than in an average scene, and
  // notes the likely looks that the graph lacks. Leaves `log_ratios` empty if they say nothing.
  // Returns the share of their probability that is for the graph's scenes.
  float Weigh(std::span<const Look> looks, simd::Floats& log_ratios, Answer& answer) const;

 private:
  // Worked out when first asked for, since most programs never give a look.
  struct Likeness {
    std::once_flag is_known;
    simd::Floats of_scenes;  // From 0 to 1.
  };

  const simd::Floats& LikenessTo(SceneId scene) const;
  void PassOn(simd::Floats& chances) const;
  void WeighObjects() const;

  const NameResolver& resolver_;
  Fitted fitted_;
  simd::Floats is_possible_;
  mutable std::vector<Likeness> likeness_;
  mutable std::once_flag has_weights_;
  mutable std::vector<std::vector<Occurrence>> weights_;  // For each object.
  mutable std::vector<float> lengths_;                    // Of each scene's vector of weights.
};

}  // namespace placegraph
