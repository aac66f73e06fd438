#pragma once

#include <span>

#include "graph/pack.hpp"
#include "graph/progress.hpp"
#include "query/model.hpp"
#include "query/views.hpp"

namespace placegraph {

// A model of the vocabulary's graph, which is the base's with the examples added. It starts as the
// base's model and learns the examples, while it rehearses the base so as not to forget it.
Model Adapt(const Pack& base, const Vocabulary& vocabulary, std::span<const Example> examples,
            double effort, const Progress& progress);

}  // namespace placegraph
