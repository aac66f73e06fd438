#include "query/model/model.hpp"

#include <array>
#include <cmath>

#include "graph/base/bytes.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxHidden = 1024;
// Far above any fitted weight, and low enough that no sum overflows.
constexpr float kMaxWeight = 1e4F;

template <typename SomeModel>
auto Arrays(SomeModel& model) {
  auto& network = model.network;
  return std::array{&network.edge_weights, &network.embeddings, &network.hidden_bias,
                    &network.output,       &model.log_share,    &model.log_prior,
                    &model.sharpness};
}

bool AreInRange(std::span<const float> weights) {
  const auto is_in_range = [](float weight) { return std::abs(weight) < kMaxWeight; };
  return std::ranges::count_if(weights, is_in_range) == std::ssize(weights);
}

}  // namespace

std::string Model::Encode() const {
  ByteWriter out;
  out.Number(network.hidden);
  for (const simd::Floats* array : Arrays(*this)) out.Floats(*array);
  out.Floats(network.scene_bias);
  return std::move(out).bytes();
}

Model Model::Decode(std::string_view bytes, const Graph& graph, size_t sensors) {
  ByteReader in(bytes);
  const size_t hidden = in.Number(kMaxHidden);
  ByteReader::Expect(hidden > 0 && hidden % 64 == 0 &&
                     hidden * (graph.objects.size() + graph.scenes.size()) < bytes.size());
  Model model = {Network(graph, hidden, sensors)};
  Network& network = model.network;
  model.log_share = model.log_prior = simd::Floats(network.width);
  for (simd::Floats* array : Arrays(model)) {
    in.Floats(*array, array->size());
    ByteReader::Expect(AreInRange(*array));
  }
  in.Floats(network.scene_bias, network.scene_bias.size());
  for (SensorId sensor = 0; sensor < network.sensor_ids; ++sensor) {
    const std::span<const float> row(network.scene_bias.data() + sensor * network.width,
                                     network.width);
    ByteReader::Expect(AreInRange(row.first(network.scenes)));
    for (const float padding : row.subspan(network.scenes))
      ByteReader::Expect(padding == simd::kImpossible);
  }
  for (const float sharpness : model.sharpness) ByteReader::Expect(sharpness > 0);
  ByteReader::Expect(in.rest().empty());
  return model;
}

}  // namespace placegraph
