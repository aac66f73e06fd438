#pragma once

#include <string_view>

#include "graph/scenes/graph.hpp"
#include "graph/scenes/statements.hpp"

namespace placegraph {

// Finds new scenes that are kinds of one in `base`: by an alias rule such as `bedroom > spare
// room`, or by a name such as "guest bedroom" or "office 12". Each inherits the broader scene's
// objects, except those that the statements cover.
void InheritFromKinds(const Graph& base, std::string_view aliases, const Statements& statements,
                      Graph& graph);

}  // namespace placegraph
