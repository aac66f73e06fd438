#include "query/train/fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "query/answer/cues.hpp"
#include "query/model/priors.hpp"
#include "query/train/calibration.hpp"
#include "query/train/descent.hpp"
#include "query/train/holding_out.hpp"

namespace placegraph {
namespace {

constexpr size_t kHiddenUnits = 128;
constexpr float kLearningRate = 0.05F;
constexpr double kEpochs = 60;
// The bound on a fit's steps, times their cost in scenes.
constexpr double kMaxWork = 6e7;
// How often a scene was photographed overstates how much likelier it is.
constexpr float kPriorPower = 0.6F;
// Naive Bayes counts repeated evidence in full, so only part of it is taken.
constexpr float kNaiveBayesShare = 0.5F;
// A table's objects are in few samples, so they must outweigh commoner scenes' priors from the
// start.
constexpr float kTableNaiveBayesShare = 1.5F;

// A pattern is drawn as often as this many examples, and this share of its scene's own.
constexpr size_t kPatternDraws = 30;
constexpr double kPatternsPerImage = 0.15;
// With this many examples, half of a pattern's long lists are built on one.
constexpr size_t kFewExamples = 4;

// Enough unseen examples to calibrate on.
constexpr size_t kEnoughUnseen = 300;

Examples WithPatternsRepeated(const Graph& graph, const Examples& examples) {
  Examples all;
  for (const Example* example : examples) {
    const auto more = static_cast<size_t>(kPatternsPerImage *
                                          static_cast<double>(graph.scenes[example->scene].images));
    all.insert(all.end(), example->is_pattern ? kPatternDraws + more : 1, example);
  }
  return all;
}

// Ids are often paths, whose first folder is a building, a camera or a data set.
uint64_t SourceOf(std::string_view id) {
  const size_t slash = id.find_first_of("/\\", 1);
  return slash == std::string_view::npos ? 0 : Hash64(id.substr(0, slash));
}

// Starts from naive Bayes, which is what a rare object keeps, since few samples hold it.
void SetEdgesFromCounts(const Graph& graph, const Examples& examples, Network& network) {
  std::vector<float> scene_images(network.scenes), object_images(graph.objects.size());
  for (const Example* example : examples) {
    ++scene_images[example->scene];
    for (const Cue& cue : example->cues) {
      const float chance = example->is_pattern ? cue.trust : 1;
      object_images[cue.object] += chance;
      if (float* weight = network.FindEdge(cue.object, example->scene)) *weight += chance;
    }
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const float everywhere = (object_images[object] + 2) / static_cast<float>(examples.size() + 1);
    for (const size_t edge : network.Edges(object)) {
      const float here =
          network.edge_weights[edge] / (scene_images[network.edge_scenes[edge]] + 10);
      const bool is_stated = graph.objects[object].PercentIn(network.edge_scenes[edge]) > 0;
      network.edge_weights[edge] =
          (is_stated ? kTableNaiveBayesShare : kNaiveBayesShare) * std::log1p(here / everywhere);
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
    model.log_prior[scene] =
        kPriorPower * std::log(static_cast<float>(graph.scenes[scene].EffectiveImages()));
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
  const double limit = kMaxWork / static_cast<double>(graph.scenes.size() + 150);
  return static_cast<size_t>(effort *
                             std::min(limit, kEpochs * static_cast<double>(examples + 20)));
}

Model Train(const Graph& graph, const Augmenter& augmenter, Examples examples,
            const Schedule& schedule) {
  Random random(1);
  Model model = Untrained(graph, augmenter.sensor_ids() - 1, examples, random);
  if (examples.empty()) return model;
  std::vector<Examples> real(graph.scenes.size());
  for (const Example* example : examples) {
    if (!example->is_pattern) real[example->scene].push_back(example);
  }
  size_t left = 0;
  Descend(model.network, schedule, random, [&](TrainingSample& sample) {
    if (left == 0) left = examples.size();
    std::swap(examples[random.Below(left)], examples[left - 1]);
    const Example& example = *examples[--left];
    sample.scene = example.scene;
    const Examples& others = real[example.scene];
    const size_t other = example.is_pattern ? random.Below(others.size() + kFewExamples) : SIZE_MAX;
    sample.sensor = augmenter.Draw(example, random, sample.cues,
                                   other < others.size() ? others[other] : nullptr);
  });
  return model;
}

}  // namespace

std::vector<Example> ToExamples(const NameResolver& resolver,
                                std::span<const Observation> observations) {
  std::vector<Example> examples;
  for (const Observation& observation : observations) {
    const auto scene = resolver.FindExactScene(observation.scene);
    if (!scene) continue;
    Answer unused;
    std::vector<Cue>& cues =
        examples.emplace_back(Example{*scene, {}, false, SourceOf(observation.id)}).cues;
    GatherCues(resolver, Evidence(observation.objects), /*exact=*/true, cues, unused);
    std::erase_if(cues, [](const Cue& cue) { return cue.is_sign; });
  }
  return examples;
}

std::vector<Example> ToPatterns(const NameResolver& resolver, const Statements& statements) {
  std::map<SceneId, std::map<ObjectId, uint32_t>> percents;
  for (const Statement& statement : statements) {
    const auto scene = resolver.FindExactScene(statement.scene);
    const auto object = resolver.FindSame(statement.object);
    if (scene && object && !resolver.IsSignNode(*object))
      percents[*scene][*object] = statement.percent;
  }
  std::vector<Example> patterns;
  for (const auto& [scene, objects] : percents) {
    Example& pattern = patterns.emplace_back(Example{scene, {}, true});
    for (const auto& [object, percent] : objects) {
      if (percent > 0) pattern.cues.push_back({object, 1, static_cast<float>(percent) / 100});
    }
    if (pattern.cues.empty()) patterns.pop_back();
  }
  return patterns;
}

Model Fit(const NameResolver& resolver, std::span<const std::string> sensors,
          std::span<const Example> examples, std::string_view priors, double effort,
          const Progress& progress) {
  const Graph& graph = resolver.graph();
  const Augmenter augmenter(resolver, sensors);
  const auto schedule = [&](std::string_view stage, size_t size) {
    // A longer fit takes smaller steps, and ends less noisy.
    const auto rate = static_cast<float>(kLearningRate / std::pow(std::max(1.0, effort), 0.25));
    return Schedule{Steps(graph, size, effort), rate, stage, progress};
  };

  Calibration calibration(augmenter.sensor_ids());
  size_t tried = 0;
  for (size_t fold = 0; fold < kCalibrationFolds && tried < kEnoughUnseen; ++fold) {
    const HeldOut split = HoldOut(examples, fold);
    if (split.unseen.empty() && split.new_source.empty()) continue;
    const Examples drawn = WithPatternsRepeated(graph, split.seen);
    Model trial = Train(graph, augmenter, drawn, schedule("calibrating", drawn.size()));
    std::vector<float> weights = PriorChances(trial.log_prior, graph.scenes.size());
    ApplyScenePriors(resolver, priors, trial.log_prior);
    std::ranges::transform(PriorChances(trial.log_prior, weights.size()), weights, weights.begin(),
                           std::divides());
    calibration.Add(trial, augmenter, split, weights);
    tried += split.unseen.size() + split.new_source.size();
  }
  Examples all;
  for (const Example& example : examples) all.push_back(&example);
  all = WithPatternsRepeated(graph, all);
  Model model = Train(graph, augmenter, all, schedule("fitting", all.size()));
  model.sharpness = calibration.Sharpness();
  return model;
}

}  // namespace placegraph
