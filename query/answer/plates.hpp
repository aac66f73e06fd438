#pragma once

#include <span>
#include <vector>

#include "graph/scenes/name_resolver.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// A sign with no arrow whose words name a scene, such as "Pantry".
struct Plate {
  SceneId scene = 0;
  float trust = 0;  // The chance that this is that place.
};

// At most one for each scene.
void GatherPlates(const NameResolver& resolver, std::span<const SignMeaning> signs,
                  std::vector<Plate>& plates);

}  // namespace placegraph
