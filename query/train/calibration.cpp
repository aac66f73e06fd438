#include "query/train/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "query/answer/confidence.hpp"
namespace placegraph {
namespace {

// A real detector errs in ways that no sample showed, so the trials are noisier than the samples.
constexpr float kUnforeseenNoise = 1.25F;
// With few trials a sharpness stays near this step, at which an overfitted network is still modest.
constexpr double kCautiousStep = 7, kCautiousTrials = 20;
constexpr double kRightWhenConfident = 0.9;
// Fewer trials say too little about how often they are right.
constexpr double kEnoughTrials = 40;

// From 0.25 to 2.
float SharpnessAt(double step) { return static_cast<float>(0.25 * std::exp2(step / 5)); }

}  // namespace

void Calibration::Tally::Add(const std::array<Outcome, kSteps>& outcomes, double weight,
                             double bar) {
  trials += weight;
  for (size_t step = 0; step < kSteps; ++step) {
    const auto [of_truth, of_winner] = outcomes[step];
    const double right = of_truth == of_winner ? weight : 0;
    excess[step] += weight * of_winner - right;
    confident[step] += of_winner >= bar ? weight : 0;
    confident_and_right[step] += of_winner >= bar ? right : 0;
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
  const auto is_rash = [&](size_t at) {
    return confident[at] >= kEnoughTrials &&
           confident_and_right[at] < kRightWhenConfident * confident[at];
  };
  while (is_real && step > 0 && is_rash(std::lround(step))) step = std::ceil(step) - 1;
  return (step * trials + kCautiousStep * kCautiousTrials) / (trials + kCautiousTrials);
}

void Calibration::Add(const Model& model, const Augmenter& augmenter, const HeldOut& split,
                      std::span<const float> weights) {
  const Network& network = model.network;
  Random random(examples_);
  examples_ += split.unseen.size() + split.foreign.size();
  Network::Pass pass;
  simd::Floats scores, probabilities(network.width);
  std::vector<Cue> augmented;
  const auto trial = [&](SensorId sensor, SceneId scene, bool is_foreign = false) {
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
        const float most = simd::Max(probabilities.data(), network.width);
        outcomes[step] = {probabilities[scene], most};
      }
    });
    const size_t size = ListSize(augmented.size());
    const double bar =
        ConfidenceThreshold(EvidenceKindOfList(augmented.size(), sensor != kNoSensor));
    tallies_[sensor * kListSizes + size].Add(outcomes, weights[scene], bar);
    if (is_foreign) foreign_[size].Add(outcomes, 1, bar);
  };
  for (const Examples* examples : {&split.unseen, &split.foreign}) {
    for (const Example* example : *examples) {
      augmented = example->cues;
      trial(kNoSensor, example->scene, examples == &split.foreign);
      augmenter.Typed(example->cues, random, augmented);
      trial(kNoSensor, example->scene);
      for (SensorId sensor = 1; sensor < network.sensor_ids; ++sensor) {
        augmenter.Detected(sensor, *example, kUnforeseenNoise, random, augmented);
        trial(sensor, example->scene);
        // Short lists that come with no word of the sensor are often a detector's, and nothing is
        // known of its errors.
        augmenter.Detected(sensor, *example, 2 * kUnforeseenNoise, random, augmented);
        if (ListSize(augmented.size()) < kListSizes - 1) trial(kNoSensor, example->scene);
      }
    }
  }
}

simd::Floats Calibration::Sharpness() const {
  simd::Floats sharpness;
  for (size_t i = 0; i < tallies_.size(); ++i) {
    const bool has_foreign = i < kListSizes && foreign_[i].trials >= kEnoughTrials;
    // The next source may be as strange as the foreign ones, or as familiar as the others.
    const double step = tallies_[i].Step(false);
    sharpness.push_back(SharpnessAt(
        has_foreign ? std::min(step, std::midpoint(step, foreign_[i].Step(true))) : step));
  }
  return sharpness;
}

}  // namespace placegraph
