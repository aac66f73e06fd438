#include "graph/scenes/graph.hpp"

namespace placegraph {

uint64_t ObjectNode::Images() const {
  uint64_t total = 0;
  for (const Edge& edge : edges) total += edge.images;
  return total;
}

uint64_t Graph::Images() const {
  uint64_t total = 0;
  for (const SceneNode& scene : scenes) total += scene.images;
  return total;
}

size_t Graph::Edges() const {
  size_t total = 0;
  for (const ObjectNode& object : objects) total += object.edges.size();
  return total;
}

std::vector<double> Graph::Shares(ObjectId object) const {
  std::vector<double> shares;
  double total = 0;
  for (const Edge& edge : objects[object].edges) total += shares.emplace_back(PerImage(edge));
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace placegraph
