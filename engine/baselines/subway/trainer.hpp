#pragma once

#include <memory>

#include "engine/baselines/learning/trainer.hpp"
#include "graph/base/progress.hpp"

namespace placegraph::signs::subway {

// Trains a Pipeline. Images labelled "none" may be crops or whole frames; the others are crops of
// one glyph. Throws kBadInput if there is no such label.
std::unique_ptr<Trainer> MakeTrainer(std::vector<std::string> labels, Progress progress);

}  // namespace placegraph::signs::subway
