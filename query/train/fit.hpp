#pragma once

#include <span>
#include <vector>

#include "graph/base/progress.hpp"
#include "graph/scenes/statements.hpp"
#include "placegraph/observation.hpp"
#include "query/model/model.hpp"
#include "query/train/augmenter.hpp"

namespace placegraph {

// A fit reads at most this many observations, which bounds its memory.
inline constexpr size_t kMaxExamples = 50'000;

// Observations whose scene the graph lacks are left out.
std::vector<Example> ToExamples(const NameResolver& resolver,
                                std::span<const Observation> observations);

// A pattern for each scene that the statements are about.
std::vector<Example> ToPatterns(const NameResolver& resolver, const Statements& statements);

// Fits and calibrates a model of the resolver's graph. The same examples in the same order give
// the same model on one machine. Its time is bounded, and proportional to `effort`. It is
// calibrated for the table of `priors`, which the caller applies.
Model Fit(const NameResolver& resolver, std::span<const std::string> sensors,
          std::span<const Example> examples, std::string_view priors, double effort,
          const Progress& progress);

}  // namespace placegraph
