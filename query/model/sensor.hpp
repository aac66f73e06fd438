#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/name_resolver.hpp"

namespace placegraph {

// A model's sensors are numbered from 1, in the order of its pack's list.
using SensorId = size_t;
inline constexpr SensorId kNoSensor = 0;

// How a detector with a fixed list of labels reports a graph's objects.
struct Sensor {
  struct Report {
    ObjectId label;
    bool mistaken;                   // The object is only sometimes confused with it.
    std::optional<ObjectId> beside;  // Only if this is there too: a dining table has chairs.
  };

  std::vector<ObjectId> labels;              // In order.
  std::vector<std::vector<Report>> reports;  // For each object, what it may be reported as.
};

// The sensors that this release has tables for, and fits new graphs for.
std::vector<std::string> PresetSensors();

// The number of the sensor with this name in any spelling, or kNoSensor.
SensorId FindSensor(std::span<const std::string> sensors, std::string_view name);

// It has no labels if there is no table of that name.
Sensor PresetSensor(const NameResolver& resolver, std::string_view name);

// Labels that the graph does not know are left out.
Sensor CustomSensor(const NameResolver& resolver, const std::vector<std::string>& labels);

}  // namespace placegraph
