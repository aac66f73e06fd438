#pragma once

#include <span>
#include <string>
#include <string_view>

#include "placegraph/answer.hpp"
#include "placegraph/signs.hpp"

// Short sentences for a speech synthesiser. Where a sign points always comes with "go", and where
// it hangs never does.
namespace placegraph {

struct SpeechOptions {
  std::string find;        // Speak only of this, such as "toilet" or "gate 12", and of hazards.
  bool all_words = false;  // Read out everything, adverts too, at any length.
};

// Hazards, the ways, other signs, and then the place unless it is too uncertain: "Exit 3, Opéra: go
// left. A men's toilet sign, on your right. Place: restroom." Empty if there is nothing to say.
std::string ToSpeech(const Answer& answer, std::span<const Sign> signs,
                     const SpeechOptions& options = {});

// The same for what a Tracker announces in this frame, and nothing else.
std::string EventsToSpeech(const Answer& answer, std::span<const Sign> signs,
                           const SpeechOptions& options = {});

// Whether the sign is for what `find` names: by its label, its words, or a number in its range.
bool IsSignFor(const Sign& sign, std::string_view find);

}  // namespace placegraph
