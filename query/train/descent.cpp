#include "query/train/descent.hpp"

namespace placegraph {
namespace {

constexpr float kDropoutGain = 2;
// Biases take part in every sample, so they take smaller steps.
constexpr float kBiasRate = 0.3F;
// A sample whose scene already has this probability is not worth a step.
constexpr float kAlreadyLearnt = 0.98F;
constexpr size_t kStepsPerReport = 8192;

struct Gradients {
  simd::Floats scenes;
  simd::Floats hidden;
};

void Step(Network& network, const TrainingSample& sample, float rate, Random& random,
          Network::Pass& pass, Gradients& gradients) {
  // The teacher ran without dropout, so the student must too in order to match it.
  const bool has_dropout = sample.probabilities.empty();
  const float gain = has_dropout ? kDropoutGain : 1;
  network.Forward(
      sample.sensor, pass, [&] { return has_dropout ? random.Bits() : ~uint64_t{0}; }, gain);
  const size_t width = network.width;
  float* const change = gradients.scenes.data();
  simd::Softmax(pass.scores.data(), change, width);
  if (has_dropout) {
    if (change[sample.scene] > kAlreadyLearnt) return;
    change[sample.scene] -= 1;
  } else {
    simd::AddScaled(change, -1, sample.probabilities.data(), width);
  }
  simd::Scale(change, -rate, width);

  std::ranges::fill(gradients.hidden, 0);
  for (const simd::Term unit : pass.active) {
    float* const row = &network.output[unit.row * width];
    simd::Lanes sum = {};
    for (size_t i = 0; i < width; i += simd::kLanes) {
      sum += simd::At(row, i) * simd::At(change, i);
      simd::At(row, i) += unit.weight * simd::At(change, i);
    }
    gradients.hidden[unit.row] = gain * simd::Sum(sum);
  }
  const size_t hidden = network.hidden;
  simd::AddScaled(&network.scene_bias[sample.sensor * width], kBiasRate, change, width);
  simd::AddScaled(&network.hidden_bias[sample.sensor * hidden], kBiasRate, gradients.hidden.data(),
                  hidden);
  for (const auto [object, strength] : pass.inputs) {
    simd::AddScaled(&network.embeddings[object * hidden], strength, gradients.hidden.data(),
                    hidden);
    for (const size_t edge : network.Edges(object))
      network.edge_weights[edge] += strength * change[network.edge_scenes[edge]];
  }
}

}  // namespace

void Descend(Network& network, const Schedule& schedule, Random& random,
             const std::function<void(TrainingSample&)>& next) {
  TrainingSample sample;
  Network::Pass pass;
  Gradients gradients = {simd::Floats(network.width), simd::Floats(network.hidden)};
  for (size_t step = 0; step < schedule.steps; ++step) {
    if (schedule.progress && step % kStepsPerReport == 0)
      schedule.progress(schedule.stage, step, schedule.steps);
    next(sample);
    if (sample.cues.empty()) continue;
    pass.SetInputs(sample.cues);
    const float left = 1 - static_cast<float>(step) / static_cast<float>(schedule.steps);
    simd::Run([&] { Step(network, sample, schedule.rate * left, random, pass, gradients); });
  }
}

}  // namespace placegraph
