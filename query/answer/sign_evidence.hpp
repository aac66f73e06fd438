#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "query/model/cue.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// What signs say about the place. Few annotations hold signs, too few to fit the network on, so
// each sign has a prior over the scenes, which the graph's counts refine.
class SignEvidence {
 public:
  // `log_prior` is each scene's before anything is seen, up to a constant.
  SignEvidence(const NameResolver& resolver, const Hierarchy& hierarchy, std::string_view priors,
               const simd::Floats& log_prior);

  // For each scene, the log of how much likelier it is for this sign having been reported.
  std::vector<float> LogRatios(const Cue& sign) const;

 private:
  struct Ratios {
    float everywhere = 1;
    std::vector<simd::Term> extra;  // Added to that for some scenes.
  };

  std::map<ObjectId, Ratios> signs_;
  size_t scenes_;
};

}  // namespace placegraph
