#pragma once

#include <opencv2/core/types.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/signs.hpp"

// From classified glyphs to signs.
namespace placegraph::signs {

// A letter, or characters that cannot be read. Digits that touch one are part of a word.
inline constexpr std::string_view kLetters = "text";

struct Glyph {
  std::string label;  // A digit, a direction or kLetters. Any other is ignored.
  double confidence = 0;
  cv::Rect box;       // Tight around the ink.
  bool light = true;  // Lighter than its plate. A number's digits and arrows all agree.
};

bool IsDigit(std::string_view label);

// Joins digits into numbers of one to four, and gives each arrow to the number that it belongs to.
// Returns them from top to bottom, one for each way that they point, without bearings.
std::vector<Sign> ComposeSigns(std::span<const Glyph> glyphs);

}  // namespace placegraph::signs
