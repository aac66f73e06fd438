#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "placegraph/frame.hpp"

// Signs as people type them and as a graph names them: `sign:LABEL[#TEXT][@DIRECTION]`.
namespace placegraph {

bool IsSign(std::string_view name);

// Nothing if `name` is not a sign. Throws kBadInput for an unknown direction.
std::optional<Sign> ParseSign(std::string_view name);

// "sign:exit#3@left".
std::string SignName(const Sign& sign);

// The sign's node in the graph: "sign:exit".
inline std::string SignNode(const Sign& sign) { return "sign:" + sign.label; }

// With its label and direction in snake_case. Throws kBadInput for an unknown direction.
Sign Normalised(Sign sign);

// A sign with an arrow speaks of another place, and a bare number or unknown words of none.
inline bool TellsOfPlace(const Sign& sign) {
  return sign.direction.empty() && sign.label != "number" && sign.label != "words";
}

}  // namespace placegraph
