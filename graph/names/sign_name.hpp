#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "placegraph/frame.hpp"

// Signs as people type them and as a graph names them: `sign:LABEL[#TEXT][@DIRECTION]`.
namespace placegraph {

// Clockwise from the top.
inline constexpr std::array<std::string_view, 8> kDirections = {
    "up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left"};

inline bool IsDirection(std::string_view name) { return std::ranges::count(kDirections, name) > 0; }

inline bool IsPictogram(std::string_view label) {
  return label != "number" && label != "words" && label != "arrow";
}

inline bool IsHazard(std::string_view label) { return label == "no_entry" || label == "wet_floor"; }

// An arrow beside a warning does not lead to it.
inline bool CanPoint(std::string_view label) { return !IsHazard(label) && label != "no_smoking"; }

bool IsSign(std::string_view name);

// Nothing if `name` is not a sign. Throws kBadInput for an unknown direction.
std::optional<Sign> ParseSign(std::string_view name);

// "sign:exit#3@left".
std::string SignName(const Sign& sign);

// The sign's node in the graph: "sign:exit".
inline std::string SignNode(const Sign& sign) { return "sign:" + sign.label; }

// With its label and direction in snake_case. Throws kBadInput for an unknown direction.
Sign Normalised(Sign sign);

// A sign with an arrow speaks of another place.
inline bool SaysHere(const Sign& sign) { return sign.direction.empty() && !sign.may_point; }

// Whether its label is evidence.
inline bool TellsOfPlace(const Sign& sign) {
  return SaysHere(sign) && sign.label != "number" && sign.label != "words";
}

}  // namespace placegraph
