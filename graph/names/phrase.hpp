#pragma once

#include <functional>
#include <span>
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
  bool has_denial = false;
  bool names_nothing = false;  // It has only small words, such as "and" or "four", or denies all.
};

enum class NameStatus {
  kUnknown,
  kKnown,
  kShortForm,  // Known, but only on its own: a "hood" is a range hood, and a "laminar hood" is not.
};

using NameLookup = std::function<NameStatus(std::string_view)>;

// Reads English as detectors and captioners write it: "a stack of folded towels on a chair".
PhraseReading ReadPhrase(std::string_view phrase, const NameLookup& look_up);

// Whether it denies what follows, as "no" and "isn't" do.
bool IsDenial(std::string_view word);

// For each piece of a list, whether a denial before it goes on into it. So `no`, `sink` and
// `no sink` are read alike. A piece that `is_name` is one thing, whatever its words.
std::vector<bool> BeginsDenied(std::span<const std::string_view> pieces,
                               const std::function<bool(std::string_view)>& is_name);

}  // namespace placegraph
