#pragma once

#include <string>
#include <string_view>

#include "placegraph/answer.hpp"

// Signs in English.
namespace placegraph {

// "men's toilet". Empty for a sign that is spoken as it is written.
std::string LabelPhrase(const Answer::Direction& sign);

// The writing that adds to the label: "3, Opéra". Whatever a synthesiser could take for markup, or
// a listener for our own advice, is left out.
std::string WritingPhrase(const Answer::Direction& sign);

// Both: "exit 3, Opéra".
std::string SignPhrase(const Answer::Direction& sign);

// "the guest bedroom". A room may be named by a plate, so it is as plain as a sign's writing.
std::string RoomPhrase(std::string_view room);

// What follows "go".
std::string WayPhrase(std::string_view direction);

}  // namespace placegraph
