#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// A thing that a phrase speaks of.
struct Mention {
  std::string name;
  bool is_sure = false;  // It is in view, and no word was dropped that may have changed what it is.
};

struct PhraseReading {
  std::vector<Mention> mentions;  // What the phrase is about comes first.
  float coverage = 0;             // The share of its words that were understood.
};

enum class Familiarity {
  kUnknown,
  kKnown,
  kShortForm,  // Known, but only on its own: a "hood" is a range hood, and a "laminar hood" is not.
};

// Reads English as detectors and captioners write it: "a stack of folded towels on a chair".
PhraseReading ReadPhrase(std::string_view phrase,
                         const std::function<Familiarity(std::string_view)>& familiarity);

}  // namespace placegraph
