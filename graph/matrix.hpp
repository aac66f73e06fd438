#pragma once

#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace placegraph {

// The object-by-scene matrices of the scene paper. Its A[s] is SceneNode::images.
enum class Matrix {
  kInstances,  // B
  kPerImage,   // B'
  kShares,     // C
};

struct Cell {
  size_t column = 0;
  double value = 0;

  bool operator==(const Cell&) const = default;
};

// The cells of an object's row that are not zero. `columns` are scenes, in order.
std::vector<Cell> MatrixRow(const Graph& graph, Matrix matrix, ObjectId object,
                            std::span<const SceneId> columns);

}  // namespace placegraph
