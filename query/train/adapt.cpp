#include "query/train/adapt.hpp"

#include <algorithm>
#include <cmath>

#include "graph/names/sign_name.hpp"
#include "query/model/priors.hpp"
#include "query/train/descent.hpp"

namespace placegraph {
namespace {

// The base counts as this many examples of each scene that it knows.
constexpr float kWorthOfBase = 20;
// The most that the user's scenes weigh together, beside 1 for the base's.
constexpr float kMostOwnChance = 1;
// The share of samples on the user's examples that are typed lists or simulated detections.
constexpr float kOtherAugmentations = 0.3F;

// A new scene starts this far below the others, in log-probability.
constexpr float kNewSceneHandicap = 3;
constexpr double kSteps = 60000;
constexpr float kRate = 0.01F;

// The base's model in the graph's ids. What is new has no weights yet, and a new scene is
// impossible.
Model Transplant(const Pack& base, const NameResolver& resolver) {
  const Model old = Model::Decode(base.model, base.graph, base.sensors.size());
  const Network& from = old.network;
  Model model = {
      Network(resolver.graph(), from.hidden, base.sensors.size()), {}, {}, old.sharpness};
  Network& to = model.network;
  model.log_share = simd::Floats(to.width);
  model.log_prior = simd::Floats(to.scenes, simd::kImpossible);
  model.log_prior.resize(to.width);
  to.hidden_bias = from.hidden_bias;
  std::ranges::fill(to.scene_bias, simd::kImpossible);

  std::vector<SceneId> new_scene;
  for (SceneId scene = 0; scene < from.scenes; ++scene) {
    const SceneId id =
        new_scene.emplace_back(resolver.FindExactScene(base.graph.scenes[scene].name).value());
    model.log_share[id] = old.log_share[scene];
    model.log_prior[id] = old.log_prior[scene];
    for (size_t unit = 0; unit < from.hidden; ++unit) {
      to.output[unit * to.width + id] = from.output[unit * from.width + scene];
    }
    for (SensorId sensor = 0; sensor < from.sensor_ids; ++sensor) {
      to.scene_bias[sensor * to.width + id] = from.scene_bias[sensor * from.width + scene];
    }
  }
  std::vector<uint64_t> images(resolver.graph().objects.size());
  for (ObjectId object = 0; object < base.graph.objects.size(); ++object) {
    const ObjectNode& node = base.graph.objects[object];
    const ObjectId id = resolver.Object(node.name);
    // Of objects that the user's aliases join, the commonest gives its weights.
    if (node.Images() <= images[id]) continue;
    images[id] = node.Images();
    std::copy_n(&from.embeddings[object * from.hidden], from.hidden,
                &to.embeddings[id * to.hidden]);
    for (size_t edge = from.first_edge[object]; edge < from.first_edge[object + 1]; ++edge) {
      if (float* weight = to.FindEdge(id, new_scene[from.edge_scenes[edge]]))
        *weight = from.edge_weights[edge];
    }
  }
  return model;
}

// A pack holds no records, so the base is rehearsed on lists drawn from its counts.
class Rehearsal {
 public:
  Rehearsal(const Graph& base, const NameResolver& resolver)
      : objects_(resolver.graph().scenes.size()) {
    std::vector<SceneId> new_scene;
    for (const SceneNode& scene : base.scenes)
      new_scene.push_back(resolver.FindExactScene(scene.name).value());
    for (const ObjectNode& node : base.objects) {
      if (IsSign(node.name)) continue;
      const ObjectId id = resolver.Object(node.name);
      for (const Edge& edge : node.edges) {
        const auto usual_count =
            static_cast<uint32_t>(std::min<uint64_t>(edge.instances / edge.images, 100));
        objects_[new_scene[edge.scene]].push_back(
            {id, std::max(1U, usual_count), static_cast<float>(base.Presence(edge))});
      }
    }
  }

  bool Knows(SceneId scene) const { return !objects_[scene].empty(); }

  void Draw(SceneId scene, Random& random, std::vector<Cue>& cues) const {
    cues.clear();
    for (const Usual& usual : objects_[scene]) {
      if (random.Chance(usual.presence))
        cues.push_back({usual.object, 1 + random.Below(2 * usual.count - 1)});
    }
  }

 private:
  struct Usual {
    ObjectId object;
    uint32_t count;
    float presence;
  };

  std::vector<std::vector<Usual>> objects_;
};

// The user's examples may be a detector's output, which is then what queries will hold too. So they
// are also taught nearly as they are, for no sensor and for those that could have made them.
SensorId DrawOwn(const Augmenter& augmenter, const Example& example, Random& random,
                 std::vector<Cue>& augmented) {
  if (random.Chance(kOtherAugmentations)) return augmenter.Draw(example, random, augmented);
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
  const Model teacher = Transplant(base, resolver);
  const Rehearsal rehearsal(base.graph, resolver);
  const Augmenter augmenter(resolver, base.sensors);
  const size_t scenes = teacher.network.scenes, width = teacher.network.width;
  std::vector<std::vector<const Example*>> own(scenes);
  for (const Example& example : examples) own[example.scene].push_back(&example);

  // The user's scenes are certainly here, so they become half as likely as the commonest, or as
  // near to that as leaves the others room. Samples follow the new prior, so that the places which
  // matter most are rehearsed most.
  Model model = teacher;
  Random random(1);
  const auto adapted = static_cast<float>(
      std::ranges::count_if(own, [](const auto& list) { return !list.empty(); }));
  const std::vector<float> prior = PriorChances(teacher.log_prior, scenes);
  const float own_chance =
      scenes == 0 ? 0
                  : std::min(std::ranges::max(prior) / 2, kMostOwnChance / std::max(1.F, adapted));
  simd::Floats shift(width);
  std::vector<float> cumulative;
  for (SceneId scene = 0; scene < scenes; ++scene) {
    const float chance = std::max(prior[scene], own[scene].empty() ? 1e-9F : own_chance);
    model.log_share[scene] = model.log_prior[scene] = std::log(chance);
    shift[scene] = model.log_share[scene] - teacher.log_share[scene];
    cumulative.push_back((scene > 0 ? cumulative.back() : 0) + chance);
  }

  for (SensorId sensor = 0; sensor < augmenter.sensor_ids(); ++sensor) {
    for (SceneId scene = 0; scene < scenes; ++scene) {
      float& bias = model.network.scene_bias[sensor * width + scene];
      bias = bias == simd::kImpossible ? model.log_share[scene] - kNewSceneHandicap
                                       : bias + shift[scene];
    }
  }
  if (examples.empty()) return model;

  const auto steps = static_cast<size_t>(effort * kSteps);
  const Schedule schedule = {steps, kRate, [&](size_t done) {
                               if (progress) progress("adapting", done, steps);
                             }};
  Network::Pass pass;
  Example drawn;
  Descend(model.network, schedule, random, [&](TrainingSample& sample) {
    const auto picked = std::ranges::lower_bound(cumulative, random.Unit() * cumulative.back());
    sample.scene = picked - cumulative.begin();
    const std::vector<const Example*>& list = own[sample.scene];

    const float worth = rehearsal.Knows(sample.scene) ? kWorthOfBase : 0;
    if (!list.empty() && random.Chance(static_cast<float>(list.size()) /
                                       (static_cast<float>(list.size()) + worth))) {
      sample.probabilities.clear();
      sample.sensor = DrawOwn(augmenter, *list[random.Below(list.size())], random, sample.cues);
      return;
    }
    drawn.scene = sample.scene;
    rehearsal.Draw(drawn.scene, random, drawn.cues);
    sample.sensor = augmenter.Draw(drawn, random, sample.cues);
    pass.SetInputs(sample.cues);
    sample.probabilities.resize(width);
    simd::Run([&] {
      teacher.network.Forward(sample.sensor, pass);
      simd::AddScaled(pass.scores.data(), 1, shift.data(), width);
      simd::Softmax(pass.scores.data(), sample.probabilities.data(), width);
    });
  });
  return model;
}

}  // namespace placegraph
