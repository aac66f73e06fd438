#pragma once

#include <span>
#include <string>
#include <vector>

#include "placegraph/frame.hpp"

namespace placegraph {

// What a sign means. Interpret() works it out from the sign's writing, which nothing parses again.
struct SignMeaning {
  enum class Status {
    kOpen,
    kClosed,    // Its words deny the way that it names or points: "Closed", "No exit".
    kHazard,    // "No entry", "Mind the step", "Do not cross the tracks".
    kDoubtful,  // Writing on it or beside it cannot be read, and may close it.
  };

  // A word or an identifier, in the form in which searches compare them.
  struct Term {
    std::string letters;      // In lower case, without accents or punctuation.
    std::string identifier;   // "b10-20". Empty if it has no digit.
    std::string destination;  // What it names, with its neighbours: "radiology" for "X ray".
    std::string counts;       // Of an identifier: the last destination before it, such as "gate".
    std::string prefix;       // Of a range: "b", with 10 and 20 as its ends.
    unsigned first = 1, last = 0;
    bool is_excepted = false;  // The sign is not for it: 12 in "All gates except 12".
  };

  std::string sign;       // Its label.
  std::string direction;  // "up", "up_right" and so on. Empty if it is closed or a hazard.
  std::string text;       // As in the Sign.
  std::string words;
  double confidence = 1;
  std::string bearing;

  Status status = Status::kOpen;
  bool is_here = false;       // It surely has no arrow, so it is about the place where it hangs.
  bool is_ambiguous = false;  // Its words may mean something else, as "Women" does in a shop.
  std::string variant;        // A finer name than the label: "emergency_exit". May be empty.
  std::string detail;         // The words that add to the label: "Opéra" in "Sortie Opéra".
  std::string place;          // The words without their identifier, if they may name this place.
  std::string subject;        // The same in all readings of one sign, whichever way it points.
  std::vector<std::string> topics;  // The labels and the variant that its words name.
  std::vector<Term> terms;
  std::vector<std::string> beside;                  // The nearby lines that have no known meaning.
  bool is_crossed_out = false, has_unread = false;  // As in the Sign.
  bool is_denial = false;  // Its words deny something, if only "No refunds".

  std::string AllWriting() const { return text.empty() ? words : words + ' ' + text; }

  // Overhead, a down arrow means straight on. At steps it may mean down them.
  bool MayDescend() const {
    return direction == "down" && (sign == "stairs" || sign == "escalator");
  }

  // Equal signs have one meaning, wherever they hang and however surely they were read.
  bool operator==(const SignMeaning& other) const {
    return sign == other.sign && direction == other.direction && text == other.text &&
           words == other.words;
  }
};

// Throws kBadInput for a sign with no label, an unknown direction, or writing past the limits.
SignMeaning Interpret(const Sign& given);

// The same for a frame's signs, each with what the rest of its block adds to it.
std::vector<SignMeaning> Interpret(std::span<const Sign> given);

// As in JSON.
inline const char* ToText(SignMeaning::Status status) {
  using enum SignMeaning::Status;
  return status == kOpen     ? "open"
         : status == kClosed ? "closed"
         : status == kHazard ? "hazard"
                             : "doubtful";
}

}  // namespace placegraph
