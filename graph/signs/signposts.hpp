#pragma once

#include <string>
#include <utility>
#include <vector>

#include "graph/base/hash.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// Whether a word such as "to" or "all" adds nothing to what a sign names.
bool IsFiller(const SignMeaning::Term& term);

// What its words mean, sorted and without the fillers. "Elevator" and the pictogram are "lift".
std::vector<std::string> SensesOf(std::string text);
std::vector<std::string> SensesOf(const SignMeaning& sign);

bool IsMeansOfAscent(std::string_view sense);

// Whether a notice of a closure names the way with those senses. "Lift to platform 2 out of order"
// names "Lift to platform 2", and neither "Lift to platform 1" nor "Platform 2".
bool IsNoticeAbout(const std::vector<std::string>& notice, const std::vector<std::string>& way);

// Whether it is one particular way. A closure of an "Exit" or a "Lift" holds only where it hangs.
inline bool IsNamedApart(const std::vector<std::string>& senses) { return senses.size() > 1; }

// The wordings that a map says its signs have. It tells which of them a sign in view may be.
class Signposts {
 public:
  // Returns its number, which is the same for wordings with the same letters. "/" parts its lines.
  size_t Add(const std::string& wording);

  // The wordings that the sign may be a reading of, each with a likelihood of up to 1. A sign may
  // show only a part of a wording, and a letter may be misread. But a sign with any other word or
  // number is about something else.
  std::vector<std::pair<size_t, double>> Match(const SignMeaning& sign) const;

 private:
  using Words = std::vector<std::string>;  // Sorted.
  struct Wording {
    Words words;
    std::vector<Words> lines;
    std::string letters;
  };

  std::string Corrected(const std::string& word) const;

  std::vector<Wording> wordings_;
  NameMap<size_t> numbers_;
  NameMap<size_t> uses_;         // Of each word, as it is meant.
  NameMap<std::string> senses_;  // Of each word as it is written.
};

}  // namespace placegraph
