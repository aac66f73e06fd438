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

// Turns a scene classifier's output into evidence. It knows fewer scenes than the graph, so the
// others borrow from scenes with similar objects. Threads may share one; the resolver must outlive
// it.
class LookEvidence {
 public:
  // `is_possible` is 1 for each scene that the user has not ruled out, and is padded.
  LookEvidence(const NameResolver& resolver, const Fitted& fitted, simd::Floats is_possible,
               std::span<const float> prior);

  // Sets each scene's log-likelihood ratio against an average scene, or none if the looks are
  // uninformative. Notes likely looks that the graph lacks, and returns the probability of the
  // others.
  float Weigh(std::span<const Look> looks, simd::Floats& log_ratios, Answer& answer) const;

 private:
  // Computed on first use, since most programs never give a look.
  struct SimilarityRow {
    std::once_flag is_computed;
    simd::Floats values;  // From 0 to 1.
  };

  const simd::Floats& SimilarityTo(SceneId scene) const;
  void RedistributeFromExcluded(simd::Floats& chances) const;
  void ComputeObjectWeights() const;

  const NameResolver& resolver_;
  Fitted fitted_;
  simd::Floats is_possible_;
  std::vector<float> prior_weights_;  // As the prior counts beside a look.
  mutable std::vector<SimilarityRow> similarity_;
  mutable std::once_flag has_weights_;
  mutable std::vector<std::vector<Occurrence>> weights_;  // For each object.
  mutable std::vector<float> norms_;                      // Of each scene's vector of weights.
};

}  // namespace placegraph
