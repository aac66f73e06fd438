#include "query/model/sensor.hpp"

#include <algorithm>
#include <array>

#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace embedded {
std::string_view SensorTable(std::string_view file);
}  // namespace embedded

namespace {

struct Preset {
  std::string_view name, files;  // The files are in data/sensors.
};
constexpr std::array<Preset, 3> kPresets = {
    {{"coco", "coco.txt"}, {"coco-panoptic", "coco.txt coco-stuff.txt"}, {"ade150", "ade150.txt"}}};

Sensor Build(const NameResolver& resolver, const std::vector<Rule>& rules) {
  const size_t objects = resolver.graph().objects.size();
  Sensor sensor = {.reports = std::vector<std::vector<Sensor::Report>>(objects)};
  std::vector<bool> is_label(objects);
  std::vector<std::vector<Sensor::Report>> extra_reports(objects);
  for (const Rule& rule : rules) {
    const auto label = resolver.FindObject(rule.head);
    if (!label) continue;
    sensor.labels.push_back(label->object);
    // A label that is only a kind of its object ("dining table") covers what its rules say.
    if (label->kind == NameResolver::Match::Kind::kSame) is_label[label->object] = true;

    for (const std::string_view item : rule.items) {
      const std::vector<std::string_view> names = Split(item, '+');
      const auto object = resolver.FindSame(names[0]), beside = resolver.FindSame(names.back());
      if (object && beside)
        extra_reports[*object].push_back({label->object, rule.relation == '>', beside});
    }
  }
  std::ranges::sort(sensor.labels);
  sensor.labels.erase(std::unique(sensor.labels.begin(), sensor.labels.end()), sensor.labels.end());

  for (ObjectId object = 0; object < objects; ++object) {
    std::vector<Sensor::Report>& reports = sensor.reports[object];
    const std::vector<ObjectId> nearest_first = resolver.Categories(object);
    const auto label =
        std::ranges::find_if(nearest_first, [&](ObjectId id) { return is_label[id]; });
    if (label != nearest_first.end()) reports.push_back({*label, false});
    for (const ObjectId kind : nearest_first) {
      for (Sensor::Report report : extra_reports[kind]) {
        if (report.beside == kind) report.beside.reset();
        if (report.beside && kind != object) continue;
        const auto covers = [&](const Sensor::Report& known) {
          return known.label == report.label && !known.beside &&
                 (report.mistaken || !known.mistaken);
        };
        if (std::ranges::none_of(reports, covers)) reports.push_back(report);
      }
    }
  }
  return sensor;
}

}  // namespace

std::vector<std::string> PresetSensors() {
  std::vector<std::string> names(kPresets.size());
  std::ranges::transform(kPresets, names.begin(), &Preset::name);
  return names;
}

SensorId FindSensor(std::span<const std::string> sensors, std::string_view name) {
  const auto found = std::ranges::find(sensors, SpellingKey(name), SpellingKey);
  return found == sensors.end() ? kNoSensor : 1 + (found - sensors.begin());
}

Sensor PresetSensor(const NameResolver& resolver, std::string_view name) {
  const SensorId preset = FindSensor(PresetSensors(), name);
  std::string table;
  for (const auto file : Split(preset == kNoSensor ? "" : kPresets[preset - 1].files, ' '))
    table += embedded::SensorTable(file);
  return Build(resolver, ParseRules(table));
}

Sensor CustomSensor(const NameResolver& resolver, const std::vector<std::string>& labels) {
  std::vector<Rule> rules;
  rules.reserve(labels.size());
  for (const std::string& label : labels) rules.push_back({.head = label});
  return Build(resolver, rules);
}

}  // namespace placegraph
