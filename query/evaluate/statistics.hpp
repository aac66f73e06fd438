#pragma once

#include "placegraph/metrics.hpp"

namespace placegraph {

Interval WilsonInterval(uint64_t right, uint64_t all);

// Of two evaluations of the same records, given how many only the first got right.
Comparison Compared(Evaluation first, Evaluation second, uint64_t only_first);

}  // namespace placegraph
