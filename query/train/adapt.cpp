#include "query/train/adapt.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "query/model/priors.hpp"
#include "query/train/descent.hpp"
#include "query/train/holding_out.hpp"

namespace placegraph {
namespace {

// The base counts as this many examples of each scene that it knows.
constexpr float kBaseExamplesPerScene = 20;
// The maximum total sampling weight of the user's scenes. The base's have 1.
constexpr float kMaxUserWeight = 1;
// The share of samples on the user's examples that are typed lists or simulated detections.
constexpr float kOtherAugmentations = 0.3F;

// A new scene starts this far below the others, in log-probability.
constexpr float kNewScenePenalty = 3;
// Subcategories start as their broader scene, and share this much of its probability.
constexpr float kSubcategoryShare = 0.25F;
// A list is credited to the taught scene if another scene shows it less often than this.
constexpr float kRareList = 1e-5F;
// For a new scene, the threshold is this share of how often it shows the list itself.
constexpr float kRareListRatio = 0.3F;
constexpr float kUnseenChance = 1e-3F;
constexpr double kSteps = 60000, kStepsPerScene = 1500, kMaxSteps = 900000;
constexpr float kAdaptationRate = 0.01F;

// For each of the base's ids, the id in the new graph.
struct NewIds {
  NewIds(const Graph& base, const NameResolver& resolver) {
    for (const SceneNode& node : base.scenes)
      scenes.push_back(resolver.FindExactScene(node.name).value());
    for (const ObjectNode& node : base.objects)
      objects.push_back(resolver.FindObject(node.name).value().object);
  }

  std::vector<SceneId> scenes;
  std::vector<ObjectId> objects;
};

// All of a scene's weights but those of its edges.
void CopyScene(const Model& source, SceneId from, Model& target, SceneId to) {
  const Network& in = source.network;
  Network& out = target.network;
  for (size_t unit = 0; unit < in.hidden; ++unit)
    out.output[unit * out.width + to] = in.output[unit * in.width + from];
  for (SensorId sensor = 0; sensor < in.sensor_ids; ++sensor)
    out.scene_bias[sensor * out.width + to] = in.scene_bias[sensor * in.width + from];
  target.log_share[to] = source.log_share[from];
  target.log_prior[to] = source.log_prior[from];
}

// The base's model in the new graph's ids. New objects have no weights, and new scenes are
// impossible.
Model RemapModel(const Pack& base, const Graph& graph, const NewIds& ids) {
  const Model old = Model::Decode(base.model, base.graph, base.sensors.size());
  const Network& from = old.network;
  Model model = {Network(graph, from.hidden, base.sensors.size()), {}, {}, old.sharpness};
  Network& to = model.network;
  model.log_share = simd::Floats(to.width);
  model.log_prior = simd::Floats(to.scenes, simd::kImpossible);
  model.log_prior.resize(to.width);
  to.hidden_bias = from.hidden_bias;
  std::ranges::fill(to.scene_bias, simd::kImpossible);

  for (SceneId scene = 0; scene < from.scenes; ++scene)
    CopyScene(old, scene, model, ids.scenes[scene]);
  std::vector<uint64_t> images(graph.objects.size());
  for (ObjectId object = 0; object < base.graph.objects.size(); ++object) {
    const ObjectNode& node = base.graph.objects[object];
    const ObjectId id = ids.objects[object];
    // Of objects that the user's aliases join, the commonest gives its weights.
    if (node.Images() < images[id]) continue;
    images[id] = node.Images() + 1;
    std::copy_n(&from.embeddings[object * from.hidden], from.hidden,
                &to.embeddings[id * to.hidden]);
    for (const size_t edge : from.Edges(object)) {
      if (float* weight = to.FindEdge(id, ids.scenes[from.edge_scenes[edge]]))
        *weight = from.edge_weights[edge];
    }
  }
  return model;
}

// The teacher is the base plus the new subcategories of its scenes, with the prior in its biases.
Model Teacher(const Pack& base, const NameResolver& resolver, const NewIds& ids) {
  const Graph& graph = resolver.graph();
  Model model = RemapModel(base, graph, ids);
  Network& network = model.network;
  for (SceneId scene = 0; scene < network.scenes; ++scene) {
    const auto broader = resolver.FindExactScene(graph.scenes[scene].kind_of);
    if (!broader || model.log_prior[scene] != simd::kImpossible) continue;
    const auto siblings =
        std::ranges::count(graph.scenes, graph.scenes[scene].kind_of, &SceneNode::kind_of);
    CopyScene(model, *broader, model, scene);
    model.log_prior[scene] += std::log(kSubcategoryShare / static_cast<float>(siblings));
    for (ObjectId object = 0; object < graph.objects.size(); ++object) {
      const float* const weight = network.FindEdge(object, *broader);
      if (float* const copy = network.FindEdge(object, scene); weight && copy) *copy = *weight;
    }
  }
  for (SceneId scene = 0; scene < network.scenes; ++scene) {
    if (model.log_prior[scene] == simd::kImpossible) continue;
    for (SensorId sensor = 0; sensor < network.sensor_ids; ++sensor)
      network.scene_bias[sensor * network.width + scene] +=
          model.log_prior[scene] - model.log_share[scene];
    model.log_share[scene] = model.log_prior[scene];
  }
  return model;
}

// A pack holds no records, so the base is rehearsed on lists drawn from what its graph says.
std::vector<Example> Rehearsal(const Graph& base, const Graph& graph, const NewIds& ids) {
  std::vector<Example> patterns(graph.scenes.size());
  for (Example& pattern : PatternsOf(base)) {
    pattern.scene = ids.scenes[pattern.scene];
    for (Cue& cue : pattern.cues) cue.object = ids.objects[cue.object];
    patterns[pattern.scene] = std::move(pattern);
  }
  return patterns;
}

// How often the scene shows all of the list.
float ChanceOfList(const Graph& graph, std::span<const Cue> cues, SceneId scene) {
  float chance = 1;
  for (const Cue& cue : cues) chance *= std::max(graph.Chance(cue.object, scene), kUnseenChance);
  return chance;
}

// Turns the teacher's output into the target for one of the user's examples. Each other scene keeps
// its probability if it shows such a list more often than `rare`.
void ShiftTargetToScene(const Graph& graph, float rare, TrainingSample& sample) {
  constexpr float kMinProbability = 2e-3F;
  const std::span<float> probabilities(sample.probabilities.data(), graph.scenes.size());
  float checked = 1e-9F, shifted = 0;
  std::vector<bool> is_checked(probabilities.size());
  for (SceneId other = 0; other < probabilities.size(); ++other) {
    if (probabilities[other] < kMinProbability) continue;
    const float shown = ChanceOfList(graph, sample.cues, other);
    const float part = probabilities[other] * rare / (shown + rare + FLT_MIN);
    is_checked[other] = true;
    checked += probabilities[other];
    shifted += part;
    probabilities[other] -= part;
  }
  // The long tail gives up as much as the rest did.
  const float share = shifted / checked;
  for (SceneId other = 0; other < probabilities.size(); ++other) {
    if (is_checked[other]) continue;
    shifted += share * probabilities[other];
    probabilities[other] *= 1 - share;
  }
  probabilities[sample.scene] += shifted;
}

// Few samples have a new object, so it starts as strong evidence for its scenes.
void FavourNewObjects(const Graph& graph, const NewIds& ids, Network& network) {
  std::vector<bool> is_old(graph.objects.size());
  for (const ObjectId object : ids.objects) is_old[object] = true;
  for (ObjectId object = 0; object < is_old.size(); ++object) {
    if (is_old[object]) continue;
    for (const auto [scene, chance] : graph.Occurrences(object))
      *network.FindEdge(object, scene) = std::log1p(chance / kUnseenChance);
  }
}

// The user's examples may be a detector's output, as the queries will be. So they are also used
// almost unchanged, with no sensor or one that could have produced them.
SensorId DrawUserSample(const Augmenter& augmenter, const Example& example, Random& random,
                        std::vector<Cue>& augmented) {
  if (example.is_pattern || random.Chance(kOtherAugmentations))
    return augmenter.Draw(example, random, augmented);
  augmenter.Inventory(example.cues, random.Between(0.7F, 1), random, augmented);
  const SensorId sensor = random.Below(augmenter.sensor_ids());
  const auto could_report = [&](const Cue& cue) {
    return std::ranges::binary_search(augmenter.labels(sensor), cue.object);
  };
  return sensor > 0 && std::ranges::all_of(augmented, could_report) ? sensor : 0;
}

}  // namespace

Model Adapt(const Pack& base, const NameResolver& resolver, std::span<const Example> examples,
            double effort, const Progress& progress) {
  const NewIds ids(base.graph, resolver);
  const Model teacher = Teacher(base, resolver, ids);
  const std::vector<Example> rehearsal = Rehearsal(base.graph, resolver.graph(), ids);
  const Augmenter augmenter(resolver, base.sensors);
  const size_t scenes = teacher.network.scenes, width = teacher.network.width;
  std::vector<Examples> user_examples(scenes);
  for (const Example& example : examples)
    user_examples[example.scene].insert(user_examples[example.scene].end(),
                                        example.is_pattern ? kImagesPerTable : 1, &example);

  // The user's scenes are drawn half as often as the commonest, or as near to that as leaves the
  // others room. A new scene gets that as its prior. The others keep theirs.
  Model model = teacher;
  Random random(1);
  const auto adapted = static_cast<float>(
      std::ranges::count_if(user_examples, [](const auto& list) { return !list.empty(); }));
  const std::vector<float> prior = PriorChances(teacher.log_prior, scenes);
  const float user_chance =
      scenes == 0 ? 0
                  : std::min(std::ranges::max(prior) / 2, kMaxUserWeight / std::max(1.F, adapted));
  const size_t commonest = std::ranges::max_element(prior) - prior.begin();
  // A scene is rehearsed as often as its new kinds are taught, or they would take its lists.
  std::vector<float> least(scenes, 1e-9F);
  for (SceneId scene = 0; scene < scenes; ++scene) {
    if (user_examples[scene].empty()) continue;
    least[scene] += user_chance;
    if (const auto broader = resolver.FindExactScene(resolver.graph().scenes[scene].kind_of))
      least[*broader] += user_chance;
  }
  std::vector<float> cumulative;
  for (SceneId scene = 0; scene < scenes; ++scene) {
    const float chance = std::max(prior[scene], least[scene]);
    cumulative.push_back((scene > 0 ? cumulative.back() : 0) + chance);
    if (teacher.log_prior[scene] != simd::kImpossible) continue;
    model.log_share[scene] = model.log_prior[scene] =
        std::max(teacher.log_prior[commonest], kMinLogPrior) + std::log(chance / prior[commonest]);
    for (SensorId sensor = 0; sensor < augmenter.sensor_ids(); ++sensor)
      model.network.scene_bias[sensor * width + scene] = model.log_prior[scene] - kNewScenePenalty;
  }
  if (examples.empty()) return model;
  FavourNewObjects(resolver.graph(), ids, model.network);

  const auto steps =
      static_cast<size_t>(effort * std::clamp(kStepsPerScene * adapted, kSteps, kMaxSteps));
  const Schedule schedule = {steps, kAdaptationRate, "adapting", progress};
  Network::Pass pass;
  Descend(model.network, schedule, random, [&](TrainingSample& sample) {
    const auto picked = std::ranges::lower_bound(cumulative, random.Unit() * cumulative.back());
    sample.scene = picked - cumulative.begin();
    const Examples& list = user_examples[sample.scene];
    const Example& pattern = rehearsal[sample.scene];
    const auto taught = static_cast<float>(list.size());
    const bool from_user =
        !list.empty() &&
        (pattern.cues.empty() || random.Chance(taught / (taught + kBaseExamplesPerScene)));
    sample.sensor =
        from_user ? DrawUserSample(augmenter, *list[random.Below(list.size())], random, sample.cues)
                  : augmenter.Draw(pattern, random, sample.cues);
    pass.SetInputs(sample.cues);
    sample.probabilities.resize(width);
    simd::Run([&] {
      teacher.network.Forward(sample.sensor, pass);
      simd::Softmax(pass.scores.data(), sample.probabilities.data(), width);
    });
    if (!from_user) return;
    const float usual =
        pattern.cues.empty() ? ChanceOfList(resolver.graph(), sample.cues, sample.scene) : 0;
    ShiftTargetToScene(resolver.graph(), pattern.cues.empty() ? kRareListRatio * usual : kRareList,
                       sample);
  });
  return model;
}

}  // namespace placegraph
