#include "engine/cli/either/explore_options.hpp"

#include <limits>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::cli {

Options PartOptions::Declare() {
  return {{"--scenes", &scenes, "Only these scenes, or branches of them", "A,B,C"},
          {"--top", &top, "Only each scene's N most telling objects", "N"}};
}

GraphPart PartOptions::Get() const { return {scenes, top == 0 ? 0 : TopLimit(top)}; }

size_t TopLimit(int top) {
  if (top < 0) Fail(kBadOption, "--top must be 0 or more, not {}", top);
  return top == 0 ? std::numeric_limits<size_t>::max() : top;
}

void PrintJsonLine(const OrderedJson& value) {
  Print(JsonText(value, /*ensure_ascii=*/true) + '\n');
}

}  // namespace placegraph::cli
