#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// `is_plural` lets any two numbers make a range: "2-114" is one room, but not after "Rooms".
std::vector<SignMeaning::Term> ToTerms(std::string_view words, bool is_plural);

// What somebody is looking for, such as "the nearest toilet" or "gate 12", parsed once.
struct SignQuery {
  explicit SignQuery(std::string_view request);

  // By the sign's label, its words, or a number in its range.
  bool Matches(const SignMeaning& sign) const;

  std::string as_label;  // The request itself, in case it is a label: "men_toilet".
  std::string label;     // What its words mean. May be empty, as may `variant`.
  std::string variant;
  bool has_identifier = false;
  bool is_toilet = false;  // Of any kind: "gents" or "wheelchair toilet", but not "toilet paper".
  std::vector<SignMeaning::Term> terms;  // The words that the label leaves over.
};

}  // namespace placegraph
