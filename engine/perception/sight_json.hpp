#pragma once

#include "graph/base/json.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

// With null for what the sign lacks.
OrderedJson SignJson(const Sign& sign);

}  // namespace placegraph
