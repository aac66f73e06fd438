#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// Writing on a sign has further terms for what it covers: 3 and 4 for "3/4", and B204 for "B 204".
std::vector<SignMeaning::Term> ToTerms(std::string_view words, bool is_written);

// The first that they name, by data/vocabulary/destinations.txt: "radiology" for "X-ray". Or empty.
std::string NamedDestination(std::string_view words);

// What somebody is looking for, such as "the nearest toilet" or "gate 12", parsed once.
struct SignQuery {
  explicit SignQuery(std::string_view request);

  // By the sign's label, its words, or a number in its range.
  bool Matches(const SignMeaning& sign) const;

  // Whether the sign, or a line beside it, may say that it is not for this: "except 12".
  bool IsExceptedBy(const SignMeaning& sign) const;

  std::string as_label;  // The request itself, in case it is a label: "men_toilet".
  std::string label;     // What its words mean. May be empty, as may `variant`.
  std::string variant;
  bool has_identifier = false;
  bool is_toilet = false;  // Of any kind: "gents" or "wheelchair toilet", but not "toilet paper".
  std::vector<SignMeaning::Term> terms;  // The words that the label leaves over.
};

// "where is the nearest lift" is "lift".
std::string WithoutFiller(std::string_view request);

// Whether the list of that name in data/vocabulary/guidance.txt has these BareLetters.
bool IsGuidanceWord(std::string_view list, std::string_view letters);

}  // namespace placegraph
