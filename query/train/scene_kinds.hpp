#pragma once

#include <string_view>

#include "graph/scenes/graph.hpp"
#include "graph/scenes/statements.hpp"

namespace placegraph {

// Finds which of the scenes that `base` lacks are kinds of one that it has: by a rule such as
// `bedroom > spare room` among the aliases, or by a name such as "guest bedroom" or "office 12".
// What is usual in the broader scene is then stated of the kind too, unless the statements speak of
// it.
void InheritFromKinds(const Graph& base, std::string_view aliases, const Statements& statements,
                      Graph& graph);

}  // namespace placegraph
