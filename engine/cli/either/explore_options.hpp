#pragma once

#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "graph/base/json.hpp"
#include "placegraph/explore.hpp"

namespace placegraph::cli {

using Rows = std::vector<std::vector<std::string>>;

// --scenes and --top, which narrow a graph.
struct PartOptions {
  std::vector<std::string> scenes;
  int top = 0;

  Options Declare();
  GraphPart Get() const;
};

// The length that --top allows a list: 0 sets no bound.
size_t TopLimit(int top);

// One line of ASCII, so that no name can send control codes to a terminal.
void PrintJsonLine(const OrderedJson& value);

}  // namespace placegraph::cli
