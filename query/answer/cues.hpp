#pragma once

#include <vector>

#include "graph/scenes/evidence.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "placegraph/answer.hpp"
#include "query/model/cue.hpp"

namespace placegraph {

// The trust in an object that only some of a name's words match.
inline constexpr float kGuessTrust = 0.6F;

// Turns objects and signs into cues. What gives no cue is noted in `answer`, as ignored or as a
// direction. With `exact`, related objects do not stand in for names that the graph lacks. Throws
// kBadInput for an object that is past the limits.
void GatherCues(const NameResolver& resolver, const Evidence& evidence, bool exact,
                std::vector<Cue>& cues, Answer& answer);

// A sign with no arrow whose words name a scene, such as "Pantry".
struct Plate {
  SceneId scene = 0;
  float trust = 0;  // The probability that the camera is in that scene.
};

// At most one for each scene.
void GatherPlates(const NameResolver& resolver, std::span<const SignMeaning> signs,
                  std::vector<Plate>& plates);

}  // namespace placegraph
