#include "graph/explore/matrix.hpp"

#include <algorithm>

namespace placegraph {

std::vector<MatrixCell> MatrixRow(const Graph& graph, Matrix matrix, ObjectId object,
                                  std::span<const SceneId> columns) {
  const std::vector<Edge>& edges = graph.objects[object].edges;
  const std::vector<double> shares = graph.Shares(object);
  std::vector<MatrixCell> cells;
  for (size_t i = 0; i < edges.size(); ++i) {
    const auto column = std::ranges::lower_bound(columns, edges[i].scene);
    if (column == columns.end() || *column != edges[i].scene) continue;
    const double value = matrix == Matrix::kInstances  ? static_cast<double>(edges[i].instances)
                         : matrix == Matrix::kPerImage ? graph.PerImage(edges[i])
                                                       : shares[i];
    cells.push_back({static_cast<size_t>(column - columns.begin()), value});
  }
  return cells;
}

}  // namespace placegraph
