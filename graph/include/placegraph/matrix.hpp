#pragma once

#include <cstddef>

namespace placegraph {

// The object-by-scene matrices of the scene paper.
enum class Matrix {
  kInstances,  // B
  kPerImage,   // B'
  kShares,     // C
};

struct MatrixCell {
  size_t column = 0;
  double value = 0;

  bool operator==(const MatrixCell&) const = default;
};

}  // namespace placegraph
