#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "graph/scenes/graph.hpp"
#include "query/model/cue.hpp"
#include "query/model/sensor.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// The learned scores: a weight on each edge of the graph, plus one layer of hidden units for what
// objects mean together. docs/model.md has the equations.
struct Network {
  // The buffers of a forward pass. They are reused, so that a pass allocates nothing.
  struct Pass {
    std::vector<simd::Term> inputs;  // Objects and their strengths.
    simd::Floats hidden;
    std::vector<simd::Term> active;  // The hidden units above 0, and their values.
    simd::Floats scores;

    void SetInputs(std::span<const Cue> cues);
  };

  // All weights are 0. `units` is a multiple of 64.
  Network(const Graph& graph, size_t units, size_t sensors);

  // Indices into `edge_scenes` and `edge_weights`.
  auto Edges(size_t object) const {
    return std::views::iota(first_edge[object], first_edge[object + 1]);
  }

  // Fills pass.scores from pass.inputs. Each call of `kept` gives the dropout mask of the next 64
  // units, which are scaled by `gain`. Inline, so that simd::Run can vectorise it.
  template <typename Kept>
  void Forward(SensorId sensor, Pass& pass, Kept kept, float gain) const {
    const float* bias = &hidden_bias[sensor * hidden];
    pass.hidden.assign(bias, bias + hidden);
    simd::AddRows(pass.hidden.data(), pass.inputs, embeddings.data(), hidden);

    pass.active.resize(hidden);
    size_t active = 0;
    for (size_t first = 0; first < hidden; first += 64) {
      uint64_t units = kept() & simd::PositiveBits(&pass.hidden[first]);
      for (; units != 0; units &= units - 1) {
        const auto unit = static_cast<uint32_t>(first + __builtin_ctzll(units));
        pass.active[active++] = {unit, gain * pass.hidden[unit]};
      }
    }
    pass.active.resize(active);

    bias = &scene_bias[sensor * width];
    pass.scores.assign(bias, bias + width);
    float* const scores = pass.scores.data();
    simd::AddRows(scores, pass.active, output.data(), width);
    for (const simd::Term input : pass.inputs) {
      if (!dense_row.empty() && dense_row[input.row] != kSparse) {
        simd::AddScaled(scores, input.weight, &dense_edges[dense_row[input.row] * width], width);
        continue;
      }
      for (const size_t edge : Edges(input.row))
        scores[edge_scenes[edge]] += input.weight * edge_weights[edge];
    }
  }

  void Forward(SensorId sensor, Pass& pass) const {
    Forward(
        sensor, pass, [] { return ~uint64_t{0}; }, 1);
  }

  // What pass.inputs[input] adds to the scene's score. With the active units fixed the network is
  // linear, so these add up to the score, less the part that comes from the biases.
  float Contribution(const Pass& pass, size_t input, SceneId scene) const;

  // Copies the edges of objects that are in many scenes into whole rows, which are quicker to add.
  // For a network whose weights are final.
  void Densify();

  // The weight on the edge; null if the graph has no such edge.
  float* FindEdge(ObjectId object, SceneId scene);

  size_t scenes = 0;
  size_t width = 0;  // `scenes`, padded. The padding scores simd::kImpossible.
  size_t hidden = 0;
  size_t sensor_ids = 0;           // One for each sensor, and kNoSensor.
  std::vector<size_t> first_edge;  // For each object, and one past the last.
  std::vector<SceneId> edge_scenes;

  simd::Floats edge_weights;
  simd::Floats embeddings;   // objects x hidden
  simd::Floats hidden_bias;  // sensor ids x hidden
  simd::Floats output;       // hidden x width
  simd::Floats scene_bias;   // sensor ids x width

  static constexpr uint32_t kSparse = UINT32_MAX;
  std::vector<uint32_t> dense_row;  // For each object, its row of `dense_edges`, or kSparse.
  simd::Floats dense_edges;
};

}  // namespace placegraph
