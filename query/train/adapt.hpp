#pragma once

#include <span>

#include "graph/base/progress.hpp"
#include "graph/scenes/pack.hpp"
#include "query/model/model.hpp"
#include "query/train/augmenter.hpp"

namespace placegraph {

// Fine-tunes the base's model on the examples, with rehearsal of the base so as not to forget it.
// The resolver's graph is the base's with the examples added.
Model Adapt(const Pack& base, const NameResolver& resolver, std::span<const Example> examples,
            double effort, const Progress& progress);

}  // namespace placegraph
