#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "placegraph/sign_meaning.hpp"

// Signs as people type them and as a graph names them: `sign:LABEL[#TEXT][@DIRECTION]`.
namespace placegraph {

// Clockwise from the top.
inline constexpr std::array<std::string_view, 8> kDirections = {
    "up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left"};

// Arrows that start ahead and bend.
inline constexpr std::array<std::string_view, 3> kTurns = {"u_turn", "turn_left", "turn_right"};

inline bool IsDirection(std::string_view name) {
  return std::ranges::count(kDirections, name) + std::ranges::count(kTurns, name) > 0;
}

// In a line that the sign reader has read, it stands for writing that cannot be read.
inline constexpr std::string_view kUnread = "\ufffd";

inline bool HasUnread(std::string_view words) {
  return words.find(kUnread) != std::string_view::npos;
}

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
inline std::string SignNode(const std::string& label) { return "sign:" + label; }

// With its label and direction in snake_case. Throws kBadInput for an unknown direction.
Sign Normalised(Sign sign);

// Whether a graph has a node for it. A sign with an arrow speaks of another place.
inline bool HasNode(std::string_view label, bool is_here) {
  return is_here && label != "number" && label != "words";
}

inline bool IsPlaceEvidence(const SignMeaning& sign) {
  return HasNode(sign.sign, sign.is_here) && sign.status != SignMeaning::Status::kClosed;
}

}  // namespace placegraph
