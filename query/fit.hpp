#pragma once

#include <span>
#include <vector>

#include "graph/progress.hpp"
#include "query/model.hpp"
#include "query/views.hpp"

namespace placegraph {

// A fit reads at most this many observations, which bounds its memory.
inline constexpr size_t kMaxExamples = 50'000;

// Observations whose scene the graph lacks are left out.
std::vector<Example> ToExamples(const Vocabulary& vocabulary,
                                std::span<const Observation> observations);

// Fits and calibrates a model of the vocabulary's graph. The same examples in the same order give
// the same model on one machine. Its time is bounded, and proportional to `effort`.
Model Fit(const Vocabulary& vocabulary, std::span<const Example> examples, double effort,
          const Progress& progress);

}  // namespace placegraph
