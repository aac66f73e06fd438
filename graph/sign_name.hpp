#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace placegraph {

// An object named `sign:LABEL[#TEXT][@DIRECTION]`, such as "sign:exit#3@left".
struct SignName {
  std::string label;      // In snake_case.
  std::string text;       // May be empty.
  std::string direction;  // Empty, or one of the eight, such as "up_left".

  // The sign's node in the graph: "sign:exit".
  std::string Node() const { return "sign:" + label; }
  std::string ToString() const;

  bool operator==(const SignName&) const = default;
};

bool IsSign(std::string_view name);

// Nothing if `name` is not a sign. Throws kBadInput for an unknown direction.
std::optional<SignName> ParseSign(std::string_view name);

}  // namespace placegraph
