#pragma once

#include <span>
#include <vector>

#include "graph/scenes/graph.hpp"
#include "placegraph/matrix.hpp"

namespace placegraph {

// The cells of an object's row that are not zero. `columns` are scenes, in order.
std::vector<MatrixCell> MatrixRow(const Graph& graph, Matrix matrix, ObjectId object,
                                  std::span<const SceneId> columns);

}  // namespace placegraph
