#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "query/model/network.hpp"
#include "query/model/sensor.hpp"

namespace placegraph {

// Short, middling and long lists are calibrated apart.
inline constexpr size_t kListSizes = 3;
constexpr size_t ListSize(size_t cues) { return cues <= 3 ? 0 : cues <= 7 ? 1 : 2; }

// Doubt in the objects leaves more to the prior, but much doubt must not hand it the answer.
constexpr float WeightOfPrior(float sharpness) { return std::min(1.F, sharpness / 0.8F); }

// What a fit learns, and a pack stores.
struct Model {
  Network network;
  // For each scene, padded with 0: the log of its share of the samples, and of the prior that
  // answers assume in its place.
  simd::Floats log_share;
  simd::Floats log_prior;
  // What the objects' scores are multiplied by to make their softmax honest, by sensor and list
  // size.
  simd::Floats sharpness = simd::Floats(network.sensor_ids * kListSizes, 1);

  std::string Encode() const;

  // Throws kDamaged if the bytes are not a model of this graph, for this many sensors.
  static Model Decode(std::string_view bytes, const Graph& graph, size_t sensors);
};

}  // namespace placegraph
