#include "query/views.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace {

// The shares of the views; the rest are detections.
constexpr float kInventories = 0.5F;
constexpr float kTypedLists = 0.15F;
// An inventory keeps this share of the objects, or more.
constexpr float kLeastKept = 0.6F;
// Detector output often comes with no word of the sensor.
constexpr float kSensorUnsaid = 0.25F;
// A frame shows only part of a room, and a detector misses part of that.
constexpr float kLowRecall = 0.25F;
constexpr float kHighRecall = 0.9F;
// How often a look-alike gets a label, relative to the real thing.
constexpr float kMistakeRate = 0.2F;
// False detections for each true one.
constexpr float kFalseAlarmRate = 0.15F;

}  // namespace

Views::Views(const Vocabulary& vocabulary) {
  const Graph& graph = vocabulary.graph();
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const std::vector<ObjectId> broader = vocabulary.Broader(object);
    broader_.push_back(broader.empty() ? object : broader.front());
  }
  const auto images = static_cast<double>(graph.Images());
  for (size_t context = 1; context < kContexts; ++context) {
    Detector& detector = detectors_.emplace_back(Detector{PresetSensor(vocabulary, context)});
    for (const ObjectId label : detector.sensor.labels) {
      // Common things are imagined more often, but not in proportion.
      const double share = static_cast<double>(graph.objects[label].Images()) / images;
      const auto copies = static_cast<size_t>(1 + 50 * std::sqrt(share));
      detector.false_alarms.insert(detector.false_alarms.end(), copies, label);
    }
  }
}

size_t Views::Draw(std::span<const Cue> cues, Random& random, std::vector<Cue>& view) const {
  const float kind = random.Unit();
  if (kind < kInventories) {
    Inventory(cues, random.Between(kLeastKept, 1), random, view);
    return 0;
  }
  if (kind < kInventories + kTypedLists) {
    Typed(cues, random, view);
    return 0;
  }
  const size_t context = 1 + random.Below(kContexts) % kPresetSensors.size();
  Detected(context, cues, random, view);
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
  const size_t size = std::min<size_t>(view.size(), 1 + random.Below(5));
  const bool counted = random.Chance(0.2F);
  for (size_t i = 0; i < size; ++i) {
    std::swap(view[i], view[i + random.Below(view.size() - i)]);
    if (random.Chance(0.2F)) view[i].object = broader_[view[i].object];
    if (!counted) view[i].count = 1;
  }
  view.resize(size);
  JoinCues(view);
}

void Views::Detected(size_t context, std::span<const Cue> cues, Random& random,
                     std::vector<Cue>& view) const {
  const Detector& detector = detectors_[context - 1];
  const float recall = random.Between(kLowRecall, kHighRecall);
  view.clear();
  for (const Cue& cue : cues) {
    for (const Sensor::Report report : detector.sensor.reports[cue.object]) {
      // Of several chairs, one is likely to be found.
      const float chance = (report.mistaken ? kMistakeRate : 1) * recall * std::sqrt(Strength(cue));
      if (random.Chance(chance))
        view.push_back({report.label, 1 + random.Below(cue.count), cue.trust});
    }
  }
  if (view.empty()) return;
  for (size_t found = view.size(); found > 0; --found) {
    if (!random.Chance(kFalseAlarmRate)) continue;
    view.push_back({detector.false_alarms[random.Below(detector.false_alarms.size())]});
  }
  // A name that is not on the sensor's list still counts.
  if (random.Chance(0.1F)) view.push_back(cues[random.Below(cues.size())]);
  JoinCues(view);
  if (random.Chance(0.5F)) {
    for (Cue& cue : view) cue.count = 1;
  }
}

}  // namespace placegraph
