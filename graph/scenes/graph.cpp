#include "graph/scenes/graph.hpp"

#include <algorithm>
#include <functional>

namespace placegraph {
namespace {

template <typename Item, typename Count>
uint64_t Sum(const std::vector<Item>& items, Count count) {
  uint64_t total = 0;
  for (const Item& item : items) total += std::invoke(count, item);
  return total;
}

}  // namespace

uint64_t ObjectNode::Images() const { return Sum(edges, &Edge::images); }

uint32_t ObjectNode::PercentIn(SceneId scene) const {
  const auto edge = std::ranges::lower_bound(stated, scene, {}, &StatedEdge::scene);
  return edge != stated.end() && edge->scene == scene ? edge->percent : 0;
}

uint64_t Graph::Images() const { return Sum(scenes, &SceneNode::images); }
uint64_t Graph::EffectiveImages() const { return Sum(scenes, &SceneNode::EffectiveImages); }

size_t Graph::Edges() const {
  return Sum(objects, [](const ObjectNode& object) { return object.edges.size(); });
}

size_t Graph::StatedEdges() const {
  return Sum(objects, [](const ObjectNode& object) { return object.stated.size(); });
}

std::vector<Occurrence> Graph::Occurrences(ObjectId object) const {
  const ObjectNode& node = objects[object];
  std::vector<Occurrence> all;
  all.reserve(node.edges.size() + node.stated.size());
  auto stated = node.stated.begin();
  const auto take_stated = [&] {
    all.push_back({stated->scene, static_cast<float>(stated->percent) / 100});
    ++stated;
  };
  for (const Edge& edge : node.edges) {
    while (stated != node.stated.end() && stated->scene <= edge.scene) take_stated();
    if (all.empty() || all.back().scene != edge.scene) all.push_back({edge.scene});
    all.back().chance = std::max(all.back().chance, static_cast<float>(Presence(edge)));
  }
  while (stated != node.stated.end()) take_stated();
  return all;
}

float Graph::Chance(ObjectId object, SceneId scene) const {
  const ObjectNode& node = objects[object];
  const auto edge = std::ranges::lower_bound(node.edges, scene, {}, &Edge::scene);
  const bool is_counted = edge != node.edges.end() && edge->scene == scene;
  return std::max(is_counted ? static_cast<float>(Presence(*edge)) : 0,
                  static_cast<float>(node.PercentIn(scene)) / 100);
}

std::vector<double> Graph::Shares(ObjectId object) const {
  std::vector<double> shares;
  double total = 0;
  for (const Edge& edge : objects[object].edges) total += shares.emplace_back(PerImage(edge));
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace placegraph
