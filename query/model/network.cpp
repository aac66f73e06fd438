#include "query/model/network.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {

void Network::Pass::SetInputs(std::span<const Cue> cues) {
  inputs.resize(cues.size());
  float squares = 0;
  for (size_t i = 0; i < cues.size(); ++i) {
    inputs[i] = {cues[i].object, Strength(cues[i])};
    squares += inputs[i].weight * inputs[i].weight;
  }
  // The objects of a long list repeat each other, so each counts for less.
  const float scale = std::pow(std::max(1.F, squares), -0.25F);
  for (simd::Term& input : inputs) input.weight *= scale;
}

Network::Network(const Graph& graph, size_t units, size_t sensors)
    : scenes(graph.scenes.size()),
      width(simd::Padded(scenes)),
      hidden(units),
      sensor_ids(1 + sensors),
      first_edge(1) {
  edge_scenes.reserve(graph.Edges() + graph.StatedEdges());
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    for (const Occurrence edge : graph.Occurrences(object)) edge_scenes.push_back(edge.scene);
    first_edge.push_back(edge_scenes.size());
  }
  edge_weights.resize(edge_scenes.size());
  embeddings.resize(graph.objects.size() * hidden);
  hidden_bias.resize(sensor_ids * hidden);
  output.resize(hidden * width);
  scene_bias.resize(sensor_ids * width);
  for (SensorId sensor = 0; sensor < sensor_ids; ++sensor) {
    std::fill_n(scene_bias.data() + sensor * width + scenes, width - scenes, simd::kImpossible);
  }
}

void Network::Densify() {
  dense_row.assign(first_edge.size() - 1, kSparse);
  uint32_t rows = 0;
  for (size_t object = 0; object < dense_row.size(); ++object) {
    if (Edges(object).size() * simd::kLanes >= width) dense_row[object] = rows++;
  }
  dense_edges.assign(rows * width, 0);
  for (size_t object = 0; object < dense_row.size(); ++object) {
    if (dense_row[object] == kSparse) continue;
    for (const size_t edge : Edges(object))
      dense_edges[dense_row[object] * width + edge_scenes[edge]] = edge_weights[edge];
  }
}

float* Network::FindEdge(ObjectId object, SceneId scene) {
  const SceneId* const end = edge_scenes.data() + first_edge[object + 1];
  const SceneId* const edge =
      std::lower_bound<const SceneId*>(edge_scenes.data() + first_edge[object], end, scene);
  return edge != end && *edge == scene ? &edge_weights[edge - edge_scenes.data()] : nullptr;
}

float Network::Contribution(const Pass& pass, size_t input, SceneId scene) const {
  const auto [object, strength] = pass.inputs[input];
  float sum = 0;
  for (const size_t edge : Edges(object)) {
    if (edge_scenes[edge] == scene) sum += edge_weights[edge];
  }
  for (const simd::Term unit : pass.active) {
    sum += embeddings[object * hidden + unit.row] * output[unit.row * width + scene];
  }
  return strength * sum;
}

}  // namespace placegraph
