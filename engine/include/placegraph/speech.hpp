#pragma once

#include <span>
#include <string>

#include "placegraph/answer.hpp"
#include "placegraph/signs.hpp"

// Short sentences for a speech synthesiser. Where a sign points always comes with "go", and where
// it hangs never does.
namespace placegraph {

// The signs of one frame, then the place unless it is too uncertain: "Exit 3: go left. Men's
// toilet, on your right. Place: restroom." Empty if there is nothing to say.
std::string ToSpeech(const Answer& answer, std::span<const Sign> signs);

// The same for what a Tracker announces in this frame, and nothing else.
std::string EventsToSpeech(const Answer& answer, std::span<const Sign> signs);

}  // namespace placegraph
