#pragma once

#include <cstdint>
#include <vector>

namespace placegraph::vision {

// A size below 0 is one that a model leaves open.
using Shape = std::vector<int64_t>;

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

}  // namespace placegraph::vision
