#include "query/sensor.hpp"

#include <algorithm>

#include "graph/rules.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace embedded {
std::string_view CocoLabels();
std::string_view CocoStuffLabels();
std::string_view Ade150Labels();
}  // namespace embedded

namespace {

std::optional<ObjectId> FindSame(const Vocabulary& vocabulary, std::string_view name) {
  const auto match = vocabulary.FindObject(name);
  return match && match->kind == Vocabulary::Match::Kind::kSame ? std::optional(match->object)
                                                                : std::nullopt;
}

Sensor Build(const Vocabulary& vocabulary, const std::vector<Rule>& rules) {
  const size_t objects = vocabulary.graph().objects.size();
  Sensor sensor = {.reports = std::vector<std::vector<Sensor::Report>>(objects)};
  std::vector<bool> is_label(objects);
  std::vector<std::vector<Sensor::Report>> also(objects);
  for (const Rule& rule : rules) {
    const auto label = vocabulary.FindObject(rule.head);
    if (!label) continue;
    sensor.labels.push_back(label->object);
    // A label that is only a kind of its object ("dining table") covers what its rules say.
    if (label->kind == Vocabulary::Match::Kind::kSame) is_label[label->object] = true;

    for (const std::string_view item : rule.items) {
      const std::vector<std::string_view> names = Split(item, '+');
      const auto object = FindSame(vocabulary, names[0]),
                 beside = FindSame(vocabulary, names.back());
      if (object && beside) also[*object].push_back({label->object, rule.relation == '>', beside});
    }
  }
  std::ranges::sort(sensor.labels);
  sensor.labels.erase(std::unique(sensor.labels.begin(), sensor.labels.end()), sensor.labels.end());

  for (ObjectId object = 0; object < objects; ++object) {
    std::vector<Sensor::Report>& reports = sensor.reports[object];
    std::vector<ObjectId> nearest_first = vocabulary.Broader(object);
    nearest_first.insert(nearest_first.begin(), object);
    const auto label =
        std::ranges::find_if(nearest_first, [&](ObjectId id) { return is_label[id]; });
    if (label != nearest_first.end()) reports.push_back({*label, false});
    for (const ObjectId kind : nearest_first) {
      for (Sensor::Report report : also[kind]) {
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

std::optional<size_t> PresetContext(std::string_view name) {
  for (size_t i = 0; i < kPresetSensors.size(); ++i) {
    if (SpellingKey(name) == SpellingKey(kPresetSensors[i])) return 1 + i;
  }
  return std::nullopt;
}

Sensor PresetSensor(const Vocabulary& vocabulary, size_t context) {
  const std::array<std::string, kPresetSensors.size()> tables = {
      std::string(embedded::CocoLabels()),
      std::string(embedded::CocoLabels()).append(embedded::CocoStuffLabels()),
      std::string(embedded::Ade150Labels())};
  return Build(vocabulary, ParseRules(tables.at(context - 1)));
}

Sensor CustomSensor(const Vocabulary& vocabulary, const std::vector<std::string>& labels) {
  std::vector<Rule> rules;
  rules.reserve(labels.size());
  for (const std::string& label : labels) rules.push_back({.head = label});
  return Build(vocabulary, rules);
}

}  // namespace placegraph
