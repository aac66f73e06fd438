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

// Whose the thing is, by fields.txt: "kitchen equipment" for a "kitchen sink".
std::vector<Mention> FieldsOfModifiers(std::string_view name);

// Whether it may deny what follows, as "no" and "isn't" do.
bool IsDenial(std::string_view word);

// Whether it may stand beside a denial, as "there" and "any" do.
bool IsBridge(std::string_view word);

// A part of running text: a word, a name, or all that lies between two commas.
struct Piece {
  std::string text;
  bool is_thing = false;  // It names one, and nothing more.
  bool ends_in_comma = false;
};

// The pieces that the first one's denial reaches, as in "no", "toilet,", "shower", "or", "bath".
// 1 if it has none.
size_t DenialLength(std::span<const Piece> pieces);

}  // namespace placegraph
