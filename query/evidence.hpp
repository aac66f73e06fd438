#pragma once

#include <span>
#include <vector>

#include "graph/vocabulary.hpp"
#include "placegraph/answer.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

// The trust in an object that only a name's last words match.
inline constexpr float kTrustInGuess = 0.6F;

// An object of the graph that was seen.
struct Cue {
  ObjectId object = 0;
  uint32_t count = 1;
  float trust = 1;  // Less than 1 for a doubtful detection or a guessed name.
  bool is_sign = false;
};

// How much a cue counts in the learned model. It grows slowly with the count and then stops, so
// that forty chairs do not outvote a stove. It is 0 for a sign, which SignEvidence weighs.
float Strength(const Cue& cue);

// Joins the cues of one object, and leaves them in order of object.
void JoinCues(std::vector<Cue>& cues);

// Turns names into cues. What gives no cue is noted in `answer`, as ignored or as a direction.
// With `exact`, related objects do not stand in for names that the graph lacks. Throws kBadInput
// for an object that is past the limits.
void Gather(const Vocabulary& vocabulary, std::span<const Object> objects, bool exact,
            std::vector<Cue>& cues, Answer& answer);

}  // namespace placegraph
