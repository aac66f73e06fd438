#include "query/views.hpp"

#include <algorithm>
#include <cmath>

#include "graph/hierarchy.hpp"

namespace placegraph {
namespace {

// The shares of the views; the rest are detections.
constexpr float kInventories = 0.5F;
constexpr float kTypedLists = 0.15F;
// An inventory keeps this share of the objects, or more.
constexpr float kLeastKept = 0.6F;
// Detector output often comes with no word of the sensor.
constexpr float kSensorUnsaid = 0.25F;
// Common things are imagined more often, but not in proportion.
constexpr double kAlarmPower = 0.5;
// A frame shows only part of a room, and a detector misses part of that.
constexpr float kLowRecall = 0.15F;
constexpr float kHighRecall = 0.8F;
// How often a look-alike gets a label, relative to the real thing.
constexpr float kMistakeRate = 0.2F;
// What is in view, and found, however little else is. Without such views, a wall, a floor and one
// thing more would be read as the whole inventory of a bare place.
constexpr std::array<std::string_view, 6> kStructure = {"wall", "floor",  "ceiling",
                                                        "door", "window", "sky"};
constexpr float kStructureRecall = 0.8F;
constexpr float kTypedWithStructure = 0.4F;
// False detections for each true one, and the true ones that an empty frame counts as.
constexpr float kFalseAlarmRate = 0.25F;
constexpr size_t kFalseAlarmsFromNothing = 1;

}  // namespace

Views::Views(const Vocabulary& vocabulary) : is_structure_(vocabulary.graph().objects.size()) {
  const Graph& graph = vocabulary.graph();
  for (const std::string_view name : kStructure) {
    if (const auto match = vocabulary.FindObject(name);
        match && match->kind == Vocabulary::Match::Kind::kSame)
      is_structure_[match->object] = true;
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const std::vector<ObjectId> broader = vocabulary.Broader(object);
    broader_.push_back(broader.empty() ? object : broader.front());
  }
  const Hierarchy hierarchy(graph);
  is_outdoor_.resize(graph.scenes.size());
  for (const size_t branch : hierarchy.Find("outdoor")) {
    for (const SceneId scene : hierarchy.branches[branch].scenes) is_outdoor_[scene] = true;
  }
  for (size_t context = 1; context < kContexts; ++context) {
    Detector& detector = detectors_.emplace_back(Detector{PresetSensor(vocabulary, context)});
    for (const ObjectId label : detector.sensor.labels) {
      // A detector imagines what fits its surroundings: a bed indoors, a bus outdoors.
      std::array<double, 2> images = {};
      for (const Edge& edge : graph.objects[label].edges)
        images[is_outdoor_[edge.scene] ? 1 : 0] += static_cast<double>(edge.images);
      for (size_t side = 0; side < 2; ++side) {
        const double share = images[side] / static_cast<double>(graph.Images());
        const auto copies = static_cast<size_t>(1 + 200 * std::pow(share, kAlarmPower));
        detector.false_alarms[side].insert(detector.false_alarms[side].end(), copies, label);
      }
    }
  }
}

size_t Views::Draw(const Example& example, Random& random, std::vector<Cue>& view) const {
  const float kind = random.Unit();
  if (kind < kInventories) {
    Inventory(example.cues, random.Between(kLeastKept, 1), random, view);
    return 0;
  }
  if (kind < kInventories + kTypedLists) {
    Typed(example.cues, random, view);
    return 0;
  }
  const size_t context = 1 + random.Below(kContexts) % kPresetSensors.size();
  Detected(context, example, 1, random, view);
  return random.Chance(kSensorUnsaid) ? 0 : context;
}

void Views::Inventory(std::span<const Cue> cues, float kept, Random& random,
                      std::vector<Cue>& view) const {
  view.resize(cues.size());
  const uint32_t most = random.Chance(0.2F) ? 1 : UINT32_MAX;
  size_t size = 0;
  for (const Cue& cue : cues) {
    view[size] = {cue.object, std::min(cue.count, most), cue.trust};
    size += random.Chance(kept) ? 1 : 0;
  }
  view.resize(size);
}

void Views::Typed(std::span<const Cue> cues, Random& random, std::vector<Cue>& view) const {
  view.assign(cues.begin(), cues.end());
  size_t size = std::min<size_t>(view.size(), 1 + random.Below(5));
  const bool counted = random.Chance(0.2F);
  for (size_t i = 0; i < size; ++i) {
    std::swap(view[i], view[i + random.Below(view.size() - i)]);
    if (random.Chance(0.2F)) view[i].object = broader_[view[i].object];
    if (!counted) view[i].count = 1;
  }
  if (random.Chance(kTypedWithStructure)) {
    for (size_t i = size; i < view.size(); ++i) {
      if (is_structure_[view[i].object] && random.Chance(kStructureRecall))
        view[size++] = {view[i].object};
    }
  }
  view.resize(size);
  JoinCues(view);
}

void Views::Detected(size_t context, const Example& example, float noise, Random& random,
                     std::vector<Cue>& view) const {
  const Detector& detector = detectors_[context - 1];
  const std::vector<Cue>& cues = example.cues;
  const std::vector<ObjectId>& false_alarms =
      detector.false_alarms[is_outdoor_[example.scene] ? 1 : 0];
  const float recall = random.Between(kLowRecall, kHighRecall);
  view.clear();
  for (const Cue& cue : cues) {
    for (const Sensor::Report report : detector.sensor.reports[cue.object]) {
      if (report.beside && std::ranges::count(cues, *report.beside, &Cue::object) == 0) continue;
      // Of several chairs, one is likely to be found.
      const float chance = (report.mistaken ? kMistakeRate : 1) *
                           (is_structure_[cue.object] ? kStructureRecall : recall) *
                           std::sqrt(Strength(cue));
      if (random.Chance(chance))
        view.push_back({report.label, 1 + random.Below(cue.count), cue.trust});
    }
  }
  if (false_alarms.empty() || cues.empty()) return;
  const float false_alarm_rate = random.Between(0, 2 * kFalseAlarmRate * noise);
  for (size_t chances = view.size() + kFalseAlarmsFromNothing; chances > 0; --chances) {
    if (!random.Chance(false_alarm_rate)) continue;
    view.push_back({false_alarms[random.Below(false_alarms.size())]});
  }
  if (view.empty()) return;
  // A name that is not on the sensor's list still counts.
  if (random.Chance(0.1F)) view.push_back(cues[random.Below(cues.size())]);
  JoinCues(view);
  if (random.Chance(0.5F)) {
    for (Cue& cue : view) cue.count = 1;
  }
}

}  // namespace placegraph
