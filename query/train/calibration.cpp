#include "query/train/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

// A real detector errs in ways that no sample showed, so the trials are noisier than the samples.
constexpr float kExtraNoise = 1.25F;
// With few trials a sharpness stays near this step, at which an overfitted network is still modest.
constexpr double kPriorStep = 7, kPriorTrials = 20;
constexpr double kTargetPrecision = 0.9;
// Fewer trials say too little about how often they are right.
constexpr double kMinTrials = 40;

// From 0.25 to 2.
float SharpnessAt(double step) { return static_cast<float>(0.25 * std::exp2(step / 5)); }

}  // namespace

void Calibration::Tally::Add(const std::array<Outcome, kSteps>& outcomes, double weight) {
  trials += weight;
  for (size_t step = 0; step < kSteps; ++step) {
    const auto [of_truth, of_winner] = outcomes[step];
    const double right = of_truth == of_winner ? weight : 0;
    excess[step] += weight * of_winner - right;
    confident[step] += of_winner >= kConfident ? weight : 0;
    confident_and_right[step] += of_winner >= kConfident ? right : 0;
  }
}

double Calibration::Tally::Step(bool is_real) const {
  // The sharpest at which confidence is no more than accuracy, taken with one more miss.
  size_t below = kSteps - 1;
  while (below > 0 && excess[below] + 1 > 0) --below;
  auto step = static_cast<double>(below);
  if (below + 1 < kSteps && excess[below] + 1 <= 0)
    step += (excess[below] + 1) / (excess[below] - excess[below + 1]);
  // Being right on average is not enough: the confident answers must be, too.
  const auto is_overconfident = [&](size_t at) {
    return confident[at] >= kMinTrials &&
           confident_and_right[at] < kTargetPrecision * confident[at];
  };
  while (is_real && step > 0 && is_overconfident(std::lround(step))) step = std::ceil(step) - 1;
  return (step * trials + kPriorStep * kPriorTrials) / (trials + kPriorTrials);
}

void Calibration::Add(const Model& model, const Augmenter& augmenter, const HeldOut& split,
                      std::span<const float> weights) {
  const Network& network = model.network;
  Random random(examples_);
  examples_ += split.unseen.size() + split.new_source.size();
  Network::Pass pass;
  simd::Floats scores, probabilities(network.width);
  std::vector<Cue> augmented;
  const auto trial = [&](SensorId sensor, SceneId scene, bool is_new_source = false) {
    if (augmented.empty()) return;
    pass.SetInputs(augmented);
    std::array<Outcome, kSteps> outcomes = {};
    simd::Run([&] {
      network.Forward(sensor, pass);
      simd::AddScaled(pass.scores.data(), -1, model.log_share.data(), network.width);
      for (size_t step = 0; step < kSteps; ++step) {
        const float sharpness = SharpnessAt(static_cast<double>(step));
        scores = pass.scores;
        simd::Scale(scores.data(), sharpness, network.width);
        simd::AddScaled(scores.data(), WeightOfPrior(sharpness), model.log_prior.data(),
                        network.width);
        simd::Softmax(scores.data(), probabilities.data(), network.width);
        const float highest = simd::Max(probabilities.data(), network.width);
        outcomes[step] = {probabilities[scene], highest};
      }
    });
    const size_t size = ListSize(augmented.size());
    tallies_[sensor * kListSizes + size].Add(outcomes, weights[scene]);
    if (is_new_source) new_sources_[size].Add(outcomes, 1);
  };
  for (const Examples* examples : {&split.unseen, &split.new_source}) {
    for (const Example* example : *examples) {
      augmented = example->cues;
      trial(kNoSensor, example->scene, examples == &split.new_source);
      augmenter.Typed(example->cues, random, augmented);
      trial(kNoSensor, example->scene);
      for (SensorId sensor = 1; sensor < network.sensor_ids; ++sensor) {
        augmenter.Detected(sensor, *example, kExtraNoise, random, augmented);
        trial(sensor, example->scene);
        // Short lists with no sensor named are often from a detector whose errors are unknown.
        augmenter.Detected(sensor, *example, 2 * kExtraNoise, random, augmented);
        if (ListSize(augmented.size()) < kListSizes - 1) trial(kNoSensor, example->scene);
      }
    }
  }
}

simd::Floats Calibration::Sharpness() const {
  simd::Floats sharpness;
  for (size_t i = 0; i < tallies_.size(); ++i) {
    const bool has_new_sources = i < kListSizes && new_sources_[i].trials >= kMinTrials;
    // The next source may be as different as the held-out ones, or like the training data.
    const double step = tallies_[i].Step(false);
    sharpness.push_back(SharpnessAt(
        has_new_sources ? std::min(step, std::midpoint(step, new_sources_[i].Step(true))) : step));
  }
  return sharpness;
}

}  // namespace placegraph
