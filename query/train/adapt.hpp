#pragma once

#include <span>

#include "graph/base/progress.hpp"
#include "graph/scenes/pack.hpp"
#include "query/model/model.hpp"
#include "query/train/augmenter.hpp"

namespace placegraph {

// A model of the resolver's graph, which is the base's with the examples added. It starts as the
// base's model and learns the examples, while it rehearses the base so as not to forget it.
Model Adapt(const Pack& base, const NameResolver& resolver, std::span<const Example> examples,
            double effort, const Progress& progress);

}  // namespace placegraph
