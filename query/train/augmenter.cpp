#include "query/train/augmenter.hpp"

#include <algorithm>
#include <cmath>

#include "graph/scenes/hierarchy.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

// The shares of the augmentations; the rest are detections.
constexpr float kInventoryShare = 0.5F;
constexpr float kTypedShare = 0.15F;
// An inventory keeps this share of the objects, or more.
constexpr float kMinKept = 0.6F;
// The share of detections that come without the sensor's name.
constexpr float kUnnamedSensorShare = 0.25F;
// Common objects are falsely detected more often, but not in proportion.
constexpr double kFalseAlarmPower = 0.5;
// The range of recall; how often a look-alike gets a label, relative to the true object; and the
// false labels for each true one.
struct ErrorRates {
  float low_recall, high_recall, mistakes, false_alarms;
};
// A detector drops what it doubts. A segmenter must name every pixel.
constexpr ErrorRates kDetectorErrors = {0.15F, 0.8F, 0.1F, 0.1F};
constexpr ErrorRates kSegmenterErrors = {0.3F, 0.9F, 0.2F, 0.25F};
// These are found even when little else is. Without such samples, a wall, a floor and one object
// would be taken for the complete list of a bare place.
constexpr std::array<std::string_view, 6> kStructure = {"wall", "floor",  "ceiling",
                                                        "door", "window", "sky"};
constexpr float kStructureRecall = 0.8F;
constexpr float kTypedWithStructure = 0.4F;
// The true detections that an empty frame counts as.
constexpr size_t kFalseAlarmsFromNothing = 1;
// A table's objects are learnt one by one only from short lists, so it gives more of those.
constexpr float kShortListShare = 0.55F;
// No table is complete, so a list from one may hold something else too.
constexpr float kDistractorShare = 0.25F;
// A sample has at least this share of a pattern, or adds at most this to a real example.
constexpr float kMinPatternShare = 0.5F;

Example SampleFromPattern(const Example& pattern, const Example* real, Random& random) {
  Example example = real ? *real : Example{pattern.scene};
  const float share = random.Between(real ? 0 : kMinPatternShare, real ? kMinPatternShare : 1);
  for (const Cue& cue : pattern.cues) {
    if (!random.Chance(share * cue.trust)) continue;
    const uint32_t more = random.Chance(0.15F) ? random.Below(4) : 0;
    example.cues.push_back({cue.object, 1 + random.Below(2 * cue.count - 1) + more});
  }
  MergeCues(example.cues);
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
    const std::vector<ObjectId> categories = resolver.Categories(object);
    broader_.push_back(categories.size() > 1 ? categories[1] : object);
    if (!resolver.IsSignNode(object))
      distractors_.insert(distractors_.end(), graph.Occurrences(object).size(), object);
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
      // False detections fit their surroundings: a bed indoors, a bus outdoors.
      std::array<double, 2> images = {};
      for (const auto [scene, chance] : graph.Occurrences(label))
        images[is_outdoor_[scene] ? 1 : 0] +=
            chance * static_cast<double>(graph.scenes[scene].EffectiveImages());
      for (size_t side = 0; side < 2; ++side) {
        const double share = images[side] / static_cast<double>(graph.EffectiveImages());
        const auto copies = static_cast<size_t>(1 + 200 * std::pow(share, kFalseAlarmPower));
        detector.false_alarms[side].insert(detector.false_alarms[side].end(), copies, label);
      }
    }
  }
}

SensorId Augmenter::Draw(const Example& example, Random& random, std::vector<Cue>& augmented,
                         const Example* real) const {
  if (example.is_pattern) {
    if (!random.Chance(kShortListShare))
      return Draw(SampleFromPattern(example, real, random), random, augmented);
    DrawShortList(example.cues, random, augmented);
    return kNoSensor;
  }
  const float kind = random.Unit();
  if (kind < kInventoryShare) {
    Inventory(example.cues, random.Between(kMinKept, 1), random, augmented);
    return kNoSensor;
  }
  if (kind < kInventoryShare + kTypedShare || simulations_.empty()) {
    Typed(example.cues, random, augmented);
    return kNoSensor;
  }
  // The first sensor is the commonest, and is drawn twice as often.
  const SensorId sensor = 1 + random.Below(sensor_ids()) % simulations_.size();
  Detected(sensor, example, 1, random, augmented);
  return random.Chance(kUnnamedSensorShare) ? kNoSensor : sensor;
}

// People name what is special about a place, so rare objects are oversampled.
void Augmenter::DrawShortList(std::span<const Cue> pattern, Random& random,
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
  if (size > 2 && random.Chance(kDistractorShare))
    augmented.push_back({distractors_[random.Below(distractors_.size())]});
  MergeCues(augmented);
  for (Cue& cue : augmented) cue.count = 1;
}

void Augmenter::Inventory(std::span<const Cue> cues, float kept, Random& random,
                          std::vector<Cue>& augmented) const {
  augmented.resize(cues.size());
  const uint32_t max_count = random.Chance(0.2F) ? 1 : UINT32_MAX;
  size_t size = 0;
  for (const Cue& cue : cues) {
    augmented[size] = {cue.object, std::min(cue.count, max_count), cue.trust};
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
  MergeCues(augmented);
}

void Augmenter::Detected(SensorId sensor, const Example& example, float noise, Random& random,
                         std::vector<Cue>& augmented) const {
  const Simulation& detector = simulations_[sensor - 1];
  const std::vector<Cue>& cues = example.cues;
  const std::vector<ObjectId>& false_alarms =
      detector.false_alarms[is_outdoor_[example.scene] ? 1 : 0];
  const ErrorRates& errors = detector.is_segmenter ? kSegmenterErrors : kDetectorErrors;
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
  MergeCues(augmented);
  if (random.Chance(0.5F)) {
    for (Cue& cue : augmented) cue.count = 1;
  }
}

}  // namespace placegraph
