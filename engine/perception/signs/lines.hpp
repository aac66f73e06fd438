#pragma once

#include <opencv2/core/types.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/signs.hpp"

// From classified glyphs to signs, however the glyphs were found.
namespace placegraph::signs {

// A letter, or characters that cannot be read. Digits that touch one are part of a word.
inline constexpr std::string_view kText = "text";

struct Glyph {
  std::string label;  // A digit, a direction or kText. Any other is ignored.
  double confidence = 0;
  cv::Rect box;       // Tight around the ink.
  bool light = true;  // Lighter than its plate. A number's digits and arrows all agree.
};

bool IsDigit(std::string_view label);
bool IsArrow(std::string_view label);

// A prohibition leads nowhere, and its cigarette is easily read as an arrow.
inline bool CanPoint(std::string_view pictogram) { return pictogram != "no_smoking"; }

// The digits that stand in a row, each row from left to right, and each piece of ink once.
std::vector<std::vector<Glyph>> DigitRows(std::span<const Glyph> glyphs);

// The least confidence at which each thing is reported.
struct LineThresholds {
  double digit = 0.5;        // Each digit of a number. One below it silences the whole number.
  double number = 0.8;       // The mean over its digits.
  double lone_digit = 0.97;  // A number that is one digit, or only 0s and 1s like rings and bars.
  double arrow = 0.8;
  double lone_arrow = 0.995;
};

// Joins digits into numbers of one to four, gives each number on a pictogram's plate to it as text,
// and gives each arrow to the sign that it belongs to. Returns the signs from top to bottom, one
// for each way that they point, without bearings. `glyphs` may hold the same ink several times.
std::vector<Sign> ComposeSigns(std::span<const Glyph> glyphs, std::vector<Sign> pictograms = {},
                               const LineThresholds& thresholds = {});

// Sets each sign's bearing from the third of the frame that its middle is in.
void SetBearings(std::span<Sign> signs, int frame_width);

}  // namespace placegraph::signs
