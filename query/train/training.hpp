#pragma once

#include <optional>
#include <span>
#include <string>

#include "graph/base/progress.hpp"
#include "graph/scenes/counts.hpp"
#include "graph/scenes/pack.hpp"
#include "graph/scenes/statements.hpp"
#include "query/model/sensor.hpp"

namespace placegraph {

// Priors given in this run. Only these are refused for naming a scene that the graph lacks.
struct NewPriors {
  std::string file;
  std::string table;
};

struct TrainingOptions {
  std::optional<Pack> base;  // A pack to adapt, in place of fitting from scratch.
  Statements stated;
  std::string aliases;
  std::string priors;  // They override the base's, subject by subject.
  NewPriors new_priors;
  std::string credit;
  uint64_t min_images = 1;  // Scenes with fewer are left out.
  double effort = 1;
  std::vector<std::string> sensors = PresetSensors();  // With a base, its own.
  Progress progress;
};

// The pack of these counts, its model fitted on a sample of their observations.
Pack Train(const Counts& counts, std::span<const Observation> sample,
           const TrainingOptions& options);

// The same with no store, from labelled observations that are all in memory.
Pack Train(std::vector<Observation> observations, const TrainingOptions& options);

}  // namespace placegraph
