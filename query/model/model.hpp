#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "query/model/network.hpp"
#include "query/model/sensor.hpp"

namespace placegraph {

// Short, medium and long lists are calibrated separately.
inline constexpr size_t kListSizes = 3;
constexpr size_t ListSize(size_t cues) { return cues <= 3 ? 0 : cues <= 7 ? 1 : 2; }

// Doubt flattens the prior as much as the evidence. Otherwise it would hand the answer to the
// commonest scenes.
constexpr float WeightOfPrior(float sharpness) { return std::min(1.F, sharpness); }

// What a fit learns, and a pack stores.
struct Model {
  Network network;
  // For each scene, padded with 0: the log of its share of the training samples, and the log-prior
  // that replaces it in answers.
  simd::Floats log_share;
  simd::Floats log_prior;
  // The inverse temperature that calibrates the softmax, by sensor and list size.
  simd::Floats sharpness = simd::Floats(network.sensor_ids * kListSizes, 1);

  std::string Encode() const;

  // Throws kDamaged if the bytes are not a model of this graph, for this many sensors.
  static Model Decode(std::string_view bytes, const Graph& graph, size_t sensors);
};

}  // namespace placegraph
