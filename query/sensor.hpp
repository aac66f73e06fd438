#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/vocabulary.hpp"

namespace placegraph {

// Every model is fitted for these sensors, and for none. A context is 0 for none, else 1 + an index
// into this list. Packs store weights by context, so the order is fixed.
inline constexpr std::array<std::string_view, 3> kPresetSensors = {"coco", "coco-panoptic",
                                                                   "ade150"};
inline constexpr size_t kContexts = 1 + kPresetSensors.size();

// What a detector with a fixed list of labels makes of a graph's objects.
struct Sensor {
  struct Report {
    ObjectId label;
    bool mistaken;                   // The object is only sometimes taken for it.
    std::optional<ObjectId> beside;  // Only if this is there too: a dining table has chairs.
  };

  std::vector<ObjectId> labels;              // In order.
  std::vector<std::vector<Report>> reports;  // For each object, what it may be reported as.
};

// The context of a preset's name.
std::optional<size_t> PresetContext(std::string_view name);

Sensor PresetSensor(const Vocabulary& vocabulary, size_t context);

// Labels that the graph does not know are left out.
Sensor CustomSensor(const Vocabulary& vocabulary, const std::vector<std::string>& labels);

}  // namespace placegraph
