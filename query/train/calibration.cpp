#include "query/train/calibration.hpp"

#include <cmath>

namespace placegraph {
namespace {

// A real detector errs in ways that no sample showed, so the trials are noisier than the samples.
constexpr float kUnforeseenNoise = 2;

// From 0.25 to 2.
float SharpnessAt(double step) { return static_cast<float>(0.25 * std::exp2(step / 5)); }

}  // namespace

void Calibration::Add(const Model& model, const Augmenter& augmenter,
                      std::span<const Example* const> unseen) {
  const Network& network = model.network;
  Random random(examples_);
  examples_ += unseen.size();
  Network::Pass pass;
  simd::Floats probabilities(network.width);
  std::vector<Cue> augmented;
  const auto trial = [&](SensorId sensor, SceneId scene) {
    if (augmented.empty()) return;
    pass.SetInputs(augmented);
    simd::Run([&] {
      network.Forward(sensor, pass);
      simd::AddScaled(pass.scores.data(), -1, model.log_share.data(), network.width);
      simd::AddScaled(pass.scores.data(), 1, model.log_prior.data(), network.width);
      const size_t winner = std::ranges::max_element(pass.scores) - pass.scores.begin();
      Tally& tally = tallies_[sensor * kListSizes + ListSize(augmented.size())];
      tally.trials += 1;
      tally.right += winner == scene ? 1 : 0;
      simd::Scale(pass.scores.data(), SharpnessAt(0), network.width);
      for (double& confidence : tally.confidence) {
        simd::Softmax(pass.scores.data(), probabilities.data(), network.width);
        confidence += probabilities[winner];
        simd::Scale(pass.scores.data(), SharpnessAt(1) / SharpnessAt(0), network.width);
      }
    });
  };
  for (const Example* example : unseen) {
    augmented = example->cues;
    trial(0, example->scene);
    augmenter.Typed(example->cues, random, augmented);
    trial(0, example->scene);
    for (SensorId sensor = 1; sensor < network.sensor_ids; ++sensor) {
      augmenter.Detected(sensor, *example, kUnforeseenNoise, random, augmented);
      trial(sensor, example->scene);
      // Short lists that come with no word of the sensor are often a detector's, and nothing is
      // known of its errors.
      augmenter.Detected(sensor, *example, 2 * kUnforeseenNoise, random, augmented);
      if (ListSize(augmented.size()) < kListSizes - 1) trial(0, example->scene);
    }
  }
}

simd::Floats Calibration::Sharpness() const {
  // With few trials a sharpness stays near this, at which an overfitted network is still modest.
  constexpr double kCautiousStep = 7;
  constexpr double kCautiousTrials = 20;
  simd::Floats sharpness;
  for (const Tally& tally : tallies_) {
    // Confidence rises with sharpness; find where it meets the accuracy, taken with one more miss.
    const double right = tally.right * tally.trials / (tally.trials + 1);
    const size_t above =
        std::ranges::upper_bound(tally.confidence, right) - tally.confidence.begin();
    double step = above == 0 ? 0 : static_cast<double>(above - 1);
    if (above > 0 && above < kSteps) {
      step += (right - tally.confidence[above - 1]) /
              (tally.confidence[above] - tally.confidence[above - 1]);
    }
    sharpness.push_back(SharpnessAt((step * tally.trials + kCautiousStep * kCautiousTrials) /
                                    (tally.trials + kCautiousTrials)));
  }
  return sharpness;
}

}  // namespace placegraph
