#include "query/train/fit.hpp"

#include <algorithm>
#include <cmath>

#include "query/answer/cues.hpp"
#include "query/train/calibration.hpp"
#include "query/train/descent.hpp"

namespace placegraph {
namespace {

constexpr size_t kHiddenUnits = 128;
constexpr float kRate = 0.05F;
constexpr double kEpochs = 60;
// The bound on a fit's steps, times their cost in scenes.
constexpr double kMostWork = 6e7;
// How often a scene was photographed overstates how much likelier it is.
constexpr float kPriorPower = 0.6F;
// Naive Bayes counts repeated evidence in full, so only part of it is taken.
constexpr float kNaiveBayesShare = 0.5F;

constexpr size_t kFolds = 5;
// Enough unseen examples to calibrate on.
constexpr size_t kEnoughUnseen = 300;

using Examples = std::vector<const Example*>;

// Starts from naive Bayes, which is what a rare object keeps, since few samples hold it.
void SetEdgesFromCounts(const Graph& graph, const Examples& examples, Network& network) {
  std::vector<float> scene_images(network.scenes), object_images(graph.objects.size());
  for (const Example* example : examples) {
    ++scene_images[example->scene];
    for (const Cue& cue : example->cues) {
      ++object_images[cue.object];
      if (float* weight = network.FindEdge(cue.object, example->scene)) ++*weight;
    }
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const float everywhere = (object_images[object] + 2) / static_cast<float>(examples.size() + 1);
    for (size_t edge = network.first_edge[object]; edge < network.first_edge[object + 1]; ++edge) {
      const float here =
          network.edge_weights[edge] / (scene_images[network.edge_scenes[edge]] + 10);
      network.edge_weights[edge] = kNaiveBayesShare * std::log1p(here / everywhere);
    }
  }
}

Model Untrained(const Graph& graph, size_t sensors, const Examples& examples, Random& random) {
  Model model = {Network(graph, kHiddenUnits, sensors)};
  Network& network = model.network;
  SetEdgesFromCounts(graph, examples, network);
  for (float& weight : network.embeddings) weight = random.Between(-0.1F, 0.1F);
  model.log_share = model.log_prior = simd::Floats(network.width);
  for (const Example* example : examples) ++model.log_share[example->scene];
  for (SceneId scene = 0; scene < network.scenes; ++scene) {
    model.log_share[scene] = std::log(std::max(1.F, model.log_share[scene]));

    model.log_prior[scene] = kPriorPower * std::log(static_cast<float>(graph.scenes[scene].images));
    for (SensorId sensor = 0; sensor < network.sensor_ids; ++sensor) {
      network.scene_bias[sensor * network.width + scene] = model.log_share[scene];
    }
    for (size_t unit = 0; unit < network.hidden; ++unit) {
      network.output[unit * network.width + scene] = random.Between(-0.1F, 0.1F);
    }
  }
  return model;
}

size_t Steps(const Graph& graph, size_t examples, double effort) {
  // A step's cost grows with the scenes, so a graph with many gets fewer.
  const double most = kMostWork / static_cast<double>(graph.scenes.size() + 150);
  return static_cast<size_t>(effort * std::min(most, kEpochs * static_cast<double>(examples + 20)));
}

Model Train(const Graph& graph, const Augmenter& augmenter, Examples examples,
            const Schedule& schedule) {
  Random random(1);
  Model model = Untrained(graph, augmenter.sensor_ids() - 1, examples, random);
  if (examples.empty()) return model;
  size_t left = 0;
  Descend(model.network, schedule, random, [&](TrainingSample& sample) {
    if (left == 0) left = examples.size();
    std::swap(examples[random.Below(left)], examples[left - 1]);
    const Example& example = *examples[--left];
    sample.scene = example.scene;
    sample.sensor = augmenter.Draw(example, random, sample.cues);
  });
  return model;
}

// Every fifth example is unseen, unless it is its scene's only one.
std::pair<Examples, Examples> SeenAndUnseen(const Graph& graph, std::span<const Example> examples,
                                            size_t fold) {
  Examples seen, unseen;
  for (size_t i = 0; i < examples.size(); ++i) {
    const bool is_unseen = i % kFolds == fold && graph.scenes[examples[i].scene].images > 1;
    (is_unseen ? unseen : seen).push_back(&examples[i]);
  }
  return {seen, unseen};
}

}  // namespace

std::vector<Example> ToExamples(const NameResolver& resolver,
                                std::span<const Observation> observations) {
  std::vector<Example> examples;
  for (const Observation& observation : observations) {
    const auto scene = resolver.FindExactScene(observation.scene);
    if (!scene) continue;
    Answer notes;
    std::vector<Cue>& cues = examples.emplace_back(Example{*scene}).cues;
    GatherCues(resolver, TypedEvidence({observation.objects}).get(), /*exact=*/true, cues, notes);
    std::erase_if(cues, [](const Cue& cue) { return cue.is_sign; });
  }
  return examples;
}

Model Fit(const NameResolver& resolver, std::span<const std::string> sensors,
          std::span<const Example> examples, double effort, const Progress& progress) {
  const Graph& graph = resolver.graph();
  const Augmenter augmenter(resolver, sensors);
  const auto schedule = [&](std::string_view stage, size_t size) {
    const size_t steps = Steps(graph, size, effort);
    // A longer fit takes smaller steps, and ends less noisy.
    const auto rate = static_cast<float>(kRate / std::pow(std::max(1.0, effort), 0.25));
    return Schedule{steps, rate, [=, &progress](size_t done) {
                      if (progress) progress(stage, done, steps);
                    }};
  };

  Calibration calibration(augmenter.sensor_ids());
  size_t tried = 0;
  for (size_t fold = 0; fold < kFolds && tried < kEnoughUnseen; ++fold) {
    auto [seen, unseen] = SeenAndUnseen(graph, examples, fold);
    if (unseen.empty()) continue;
    calibration.Add(Train(graph, augmenter, seen, schedule("calibrating", seen.size())), augmenter,
                    unseen);
    tried += unseen.size();
  }
  Model model = Train(graph, augmenter, SeenAndUnseen(graph, examples, kFolds).first,
                      schedule("fitting", examples.size()));
  model.sharpness = calibration.Sharpness();
  return model;
}

}  // namespace placegraph
