#pragma once

#include "placegraph/metrics.hpp"

namespace placegraph {

Interval WilsonInterval(uint64_t right, uint64_t all);

// Compares two evaluations of the same records. `only_first` is how many only the first got right.
Comparison Compared(Evaluation first, Evaluation second, uint64_t only_first);

}  // namespace placegraph
