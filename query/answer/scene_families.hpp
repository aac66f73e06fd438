#pragma once

#include <span>
#include <vector>

#include "graph/scenes/name_resolver.hpp"
#include "query/answer/scorer.hpp"

namespace placegraph {

// Near-synonyms and kinds split the vote: a bed may be in a bedchamber or a hotel room, and both
// are bedrooms. So the general name takes their probability, unless one of them has most of it.
class SceneFamilies {
 public:
  // A user who has `listed` a kind wants it told apart.
  SceneFamilies(const NameResolver& resolver, const simd::Floats& is_possible,
                std::span<const SceneId> listed);

  // The scores follow the probabilities, and the change is put down to the look.
  void Join(FrameScores& scored) const;

  // The chance that the winner is a true name for the place: its own, and that of its kinds.
  float ChanceOfWinner(const FrameScores& scored) const;

 private:
  struct Family {
    SceneId general = 0;
    std::vector<SceneId> kinds;
  };

  std::vector<Family> families_;
};

}  // namespace placegraph
