#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// An object that a phrase mentions.
struct Mention {
  std::string name;
  bool is_sure = false;  // It is in view, and no modifier was dropped.
};

struct PhraseReading {
  std::vector<Mention> mentions;  // The subject comes first.
  float coverage = 0;             // The share of its words that were understood.
};

enum class NameStatus {
  kUnknown,
  kKnown,
  kShortForm,  // Known, but only on its own: a "hood" is a range hood, and a "laminar hood" is not.
};

using NameLookup = std::function<NameStatus(std::string_view)>;

// Reads English as detectors and captioners write it: "a stack of folded towels on a chair".
PhraseReading ReadPhrase(std::string_view phrase, const NameLookup& look_up);

}  // namespace placegraph
