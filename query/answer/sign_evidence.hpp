#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "query/model/cue.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// Turns signs into evidence. Too few annotations have signs to fit the network on, so each sign has
// a prior over the scenes, which the graph's counts refine.
class SignEvidence {
 public:
  // `log_prior` has each scene's log-prior, up to a constant.
  SignEvidence(const NameResolver& resolver, const Hierarchy& hierarchy, std::string_view priors,
               const simd::Floats& log_prior);

  // For each scene, log P(scene | sign) / P(scene).
  std::vector<float> LogRatios(const Cue& sign) const;

 private:
  struct Ratios {
    float base = 1;
    std::vector<simd::Term> extra;  // Added to that for some scenes.
  };

  std::map<ObjectId, Ratios> signs_;
  size_t scenes_;
};

}  // namespace placegraph
