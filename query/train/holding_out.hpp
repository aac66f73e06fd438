#pragma once

#include <span>
#include <vector>

#include "query/train/augmenter.hpp"

namespace placegraph {

inline constexpr size_t kCalibrationFolds = 5;

using Examples = std::vector<const Example*>;

struct HeldOut {
  Examples seen;
  Examples unseen;      // From sources that are also in `seen`.
  Examples new_source;  // From sources that are held out whole.
};

// Holds out a fifth: small sources whole, and of the others every fifth example. Each scene keeps
// some examples, and patterns are always seen.
HeldOut HoldOut(std::span<const Example> examples, size_t fold);

}  // namespace placegraph
