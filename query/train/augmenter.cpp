#include "query/train/augmenter.hpp"

#include <algorithm>
#include <cmath>

#include "graph/scenes/hierarchy.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

// The shares of the augmentations; the rest are detections.
constexpr float kInventories = 0.5F;
constexpr float kTypedLists = 0.15F;
// An inventory keeps this share of the objects, or more.
constexpr float kLeastKept = 0.6F;
// Detector output often comes with no word of the sensor.
constexpr float kSensorUnsaid = 0.25F;
// Common things are imagined more often, but not in proportion.
constexpr double kAlarmPower = 0.5;
// What is found of a room that a frame shows in part; how often a look-alike gets a label, relative
// to the real thing; and the false labels for each true one.
struct Errors {
  float low_recall, high_recall, mistakes, false_alarms;
};
// A detector drops what it doubts. A segmenter must name every pixel.
constexpr Errors kOfDetector = {0.15F, 0.8F, 0.1F, 0.1F}, kOfSegmenter = {0.3F, 0.9F, 0.2F, 0.25F};
// What is in view, and found, however little else is. Without such samples, a wall, a floor and one
// thing more would be read as the whole inventory of a bare place.
constexpr std::array<std::string_view, 6> kStructure = {"wall", "floor",  "ceiling",
                                                        "door", "window", "sky"};
constexpr float kStructureRecall = 0.8F;
constexpr float kTypedWithStructure = 0.4F;
// The true detections that an empty frame counts as.
constexpr size_t kFalseAlarmsFromNothing = 1;
// The things of a table are learnt one by one only from short lists, so it gives more of those.
constexpr float kRecalledLists = 0.55F;
// No table is complete, so a list from one may hold something else too.
constexpr float kListsWithStray = 0.25F;
// One view shows this share of what a pattern has, or more. A real example gains no more than this.
constexpr float kLeastOfPattern = 0.5F;

Example Realised(const Example& pattern, const Example* real, Random& random) {
  Example example = real ? *real : Example{pattern.scene};
  const float share = random.Between(real ? 0 : kLeastOfPattern, real ? kLeastOfPattern : 1);
  for (const Cue& cue : pattern.cues) {
    if (!random.Chance(share * cue.trust)) continue;
    const uint32_t more = random.Chance(0.15F) ? random.Below(4) : 0;
    example.cues.push_back({cue.object, 1 + random.Below(2 * cue.count - 1) + more});
  }
  JoinCues(example.cues);
  return example;
}

}  // namespace

std::vector<Example> PatternsOf(const Graph& graph) {
  std::vector<Example> patterns;
  patterns.reserve(graph.scenes.size());
  for (SceneId scene = 0; scene < graph.scenes.size(); ++scene)
    patterns.push_back({scene, {}, true});
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    if (IsSign(node.name)) continue;
    for (const auto [scene, chance] : graph.Occurrences(object))
      patterns[scene].cues.push_back({object, 1, chance});
    for (const Edge& edge : node.edges)
      patterns[edge.scene].cues.back().count =
          std::clamp<uint64_t>(edge.instances / edge.images, 1, 100);
  }
  return patterns;
}

Augmenter::Augmenter(const NameResolver& resolver, std::span<const std::string> sensors)
    : is_structure_(resolver.graph().objects.size()) {
  const Graph& graph = resolver.graph();
  for (const std::string_view name : kStructure) {
    const std::optional<ObjectId> object = resolver.FindSame(name);
    if (object) is_structure_[*object] = true;
    if (object && (name == "wall" || name == "floor")) wall_and_floor_.push_back(*object);
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const std::vector<ObjectId> broader = resolver.Broader(object);
    broader_.push_back(broader.empty() ? object : broader.front());
    if (!resolver.IsSignNode(object))
      strays_.insert(strays_.end(), graph.Occurrences(object).size(), object);
  }
  const Hierarchy hierarchy(graph);
  is_outdoor_.resize(graph.scenes.size());
  for (const size_t branch : hierarchy.Find("outdoor")) {
    for (const SceneId scene : hierarchy.branches[branch].scenes) is_outdoor_[scene] = true;
  }
  for (const std::string& sensor : sensors) {
    Simulation& detector = simulations_.emplace_back(Simulation{PresetSensor(resolver, sensor)});
    for (const ObjectId label : detector.sensor.labels) {
      detector.is_segmenter = detector.is_segmenter || is_structure_[label];
      // A detector imagines what fits its surroundings: a bed indoors, a bus outdoors.
      std::array<double, 2> images = {};
      for (const auto [scene, chance] : graph.Occurrences(label))
        images[is_outdoor_[scene] ? 1 : 0] +=
            chance * static_cast<double>(graph.scenes[scene].EffectiveImages());
      for (size_t side = 0; side < 2; ++side) {
        const double share = images[side] / static_cast<double>(graph.EffectiveImages());
        const auto copies = static_cast<size_t>(1 + 200 * std::pow(share, kAlarmPower));
        detector.false_alarms[side].insert(detector.false_alarms[side].end(), copies, label);
      }
    }
  }
}

SensorId Augmenter::Draw(const Example& example, Random& random, std::vector<Cue>& augmented,
                         const Example* real) const {
  if (example.is_pattern) {
    if (!random.Chance(kRecalledLists))
      return Draw(Realised(example, real, random), random, augmented);
    Recalled(example.cues, random, augmented);
    return kNoSensor;
  }
  const float kind = random.Unit();
  if (kind < kInventories) {
    Inventory(example.cues, random.Between(kLeastKept, 1), random, augmented);
    return kNoSensor;
  }
  if (kind < kInventories + kTypedLists || simulations_.empty()) {
    Typed(example.cues, random, augmented);
    return kNoSensor;
  }
  // The first sensor is the commonest, and is drawn twice as often.
  const SensorId sensor = 1 + random.Below(sensor_ids()) % simulations_.size();
  Detected(sensor, example, 1, random, augmented);
  return random.Chance(kSensorUnsaid) ? kNoSensor : sensor;
}

// People name what is special about a place, so its rarer things come up more than their share.
void Augmenter::Recalled(std::span<const Cue> pattern, Random& random,
                         std::vector<Cue>& augmented) const {
  augmented.clear();
  if (pattern.empty()) return;
  const size_t size = 1 + random.Below(5);
  for (size_t tries = 0; augmented.size() < size && tries < 40 * size; ++tries) {
    const Cue& cue = pattern[random.Below(pattern.size())];
    const float chance = std::min(cue.trust * 2.5F, std::sqrt(cue.trust));
    if (random.Chance(is_structure_[cue.object] ? chance / 3 : chance))
      augmented.push_back({random.Chance(0.1F) ? broader_[cue.object] : cue.object});
  }
  if (size > 2 && random.Chance(kListsWithStray))
    augmented.push_back({strays_[random.Below(strays_.size())]});
  JoinCues(augmented);
  for (Cue& cue : augmented) cue.count = 1;
}

void Augmenter::Inventory(std::span<const Cue> cues, float kept, Random& random,
                          std::vector<Cue>& augmented) const {
  augmented.resize(cues.size());
  const uint32_t most = random.Chance(0.2F) ? 1 : UINT32_MAX;
  size_t size = 0;
  for (const Cue& cue : cues) {
    augmented[size] = {cue.object, std::min(cue.count, most), cue.trust};
    size += random.Chance(kept) ? 1 : 0;
  }
  augmented.resize(size);
}

void Augmenter::Typed(std::span<const Cue> cues, Random& random,
                      std::vector<Cue>& augmented) const {
  augmented.assign(cues.begin(), cues.end());
  size_t size = std::min<size_t>(augmented.size(), 1 + random.Below(5));
  const bool counted = random.Chance(0.2F);
  for (size_t i = 0; i < size; ++i) {
    std::swap(augmented[i], augmented[i + random.Below(augmented.size() - i)]);
    if (random.Chance(0.2F)) augmented[i].object = broader_[augmented[i].object];
    if (!counted) augmented[i].count = 1;
  }
  if (random.Chance(kTypedWithStructure)) {
    for (size_t i = size; i < augmented.size(); ++i) {
      if (is_structure_[augmented[i].object] && random.Chance(kStructureRecall))
        augmented[size++] = {augmented[i].object};
    }
  }
  augmented.resize(size);
  JoinCues(augmented);
}

void Augmenter::Detected(SensorId sensor, const Example& example, float noise, Random& random,
                         std::vector<Cue>& augmented) const {
  const Simulation& detector = simulations_[sensor - 1];
  const std::vector<Cue>& cues = example.cues;
  const std::vector<ObjectId>& false_alarms =
      detector.false_alarms[is_outdoor_[example.scene] ? 1 : 0];
  const Errors& errors = detector.is_segmenter ? kOfSegmenter : kOfDetector;
  const float recall = random.Between(errors.low_recall, errors.high_recall);
  augmented.clear();
  for (const Cue& cue : cues) {
    for (const Sensor::Report report : detector.sensor.reports[cue.object]) {
      if (report.beside && std::ranges::count(cues, *report.beside, &Cue::object) == 0) continue;
      // Of several chairs, one is likely to be found.
      const float chance = (report.mistaken ? errors.mistakes : 1) *
                           (is_structure_[cue.object] ? kStructureRecall : recall) *
                           std::sqrt(Strength(cue));
      if (random.Chance(chance))
        augmented.push_back({report.label, 1 + random.Below(cue.count), cue.trust});
    }
  }
  // Some annotators leave out the walls and the floor, and no segmenter does.
  const auto is_listed = [&](ObjectId object) {
    return std::ranges::count(cues, object, &Cue::object) > 0;
  };
  if (!is_outdoor_[example.scene] && std::ranges::none_of(wall_and_floor_, is_listed)) {
    for (const ObjectId object : wall_and_floor_) {
      for (const Sensor::Report report : detector.sensor.reports[object]) {
        if (!report.mistaken && random.Chance(kStructureRecall))
          augmented.push_back({report.label});
      }
    }
  }
  if (false_alarms.empty() || cues.empty()) return;
  const float false_alarm_rate = random.Between(0, 2 * errors.false_alarms * noise);
  for (size_t chances = augmented.size() + kFalseAlarmsFromNothing; chances > 0; --chances) {
    if (!random.Chance(false_alarm_rate)) continue;
    augmented.push_back({false_alarms[random.Below(false_alarms.size())]});
  }
  if (augmented.empty()) return;
  // A name that is not on the sensor's list still counts.
  if (random.Chance(0.1F)) augmented.push_back(cues[random.Below(cues.size())]);
  JoinCues(augmented);
  if (random.Chance(0.5F)) {
    for (Cue& cue : augmented) cue.count = 1;
  }
}

}  // namespace placegraph
