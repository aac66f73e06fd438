#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/message.hpp"
#include "placegraph/signs.hpp"

// What to tell the user of a frame. Where a sign points always comes with "go", and where it hangs
// never does. A sign that Interpret() refuses is refused here too.
namespace placegraph {

// The codes of the languages that can be spoken, such as "en" and "pt".
std::vector<std::string> Languages();

// That of the user's locale, if it is one of them, and else "en".
std::string UserLanguage();

struct SpeechOptions {
  std::string find;        // Speak only of this, such as "toilet" or "gate 12", and of hazards.
  bool all_words = false;  // Read out everything, adverts too, at any length.
};

// Hazards, closures, the ways, other signs, and then the place unless it is too uncertain.
std::vector<Message> ToMessages(const Answer& answer, std::span<const Sign> signs,
                                const SpeechOptions& options = {});

// The same for what a Tracker announces in this frame, and nothing else.
std::vector<Message> EventsToMessages(const Answer& answer, const SpeechOptions& options = {});

// Those messages in words: "Exit 3, Opéra: go left. A men's toilet sign, seen at the right of the
// picture. Place: restroom." Empty if there is nothing to say. An event has its own sign, so it
// needs no `signs`.
inline std::string ToSpeech(const Answer& answer, std::span<const Sign> signs,
                            const SpeechOptions& options = {}) {
  return ToSpeech(ToMessages(answer, signs, options), answer.language);
}
inline std::string EventsToSpeech(const Answer& answer, std::span<const Sign> /*signs*/ = {},
                                  const SpeechOptions& options = {}) {
  return ToSpeech(EventsToMessages(answer, options), answer.language);
}

// Whether the sign is for what `find` names: by its label, its words, or a number in its range.
bool IsSignFor(const Sign& sign, std::string_view find);

}  // namespace placegraph
