#pragma once

#include <string>
#include <string_view>

#include "placegraph/answer.hpp"

// Signs in English.
namespace placegraph {

// "men's toilet". Empty for a number or words.
std::string LabelPhrase(std::string_view label);

// The writing that adds to the label: "3, Opéra". Whatever a synthesiser could take for markup, or
// a listener for our own advice, is left out.
std::string WritingPhrase(const Answer::Direction& sign);

// Both: "exit 3, Opéra".
std::string SignPhrase(const Answer::Direction& sign);

// What follows "go".
std::string WayPhrase(std::string_view direction);

}  // namespace placegraph
