#include "query/model/simd.hpp"

#include <rapidcheck.h>

#include <cmath>

#include "query/train/random.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::simd {

TEST_CASE("the vector kernels agree with plain arithmetic") {
  CHECK(rc::check([](uint64_t seed) {
    Random random(seed);
    const size_t width = kLanes * (8 + random.Below(14));
    Floats matrix(3 * width), row(width), probabilities(width);
    for (float& value : matrix) value = random.Between(-9, 9);
    const Term terms[] = {{2, 0.5F}, {0, -2}};
    Run([&] {
      AddRows(row.data(), terms, matrix.data(), width);
      Softmax(row.data(), probabilities.data(), width);
    });
    Floats tied(width);
    for (float& value : tied) value = static_cast<float>(random.Below(40));
    RC_ASSERT(Run([&] { return ArgMax(tied.data(), width); }) ==
              static_cast<size_t>(std::ranges::max_element(tied) - tied.begin()));
    double total = 0;
    for (const double score : row) total += std::exp(score);
    for (size_t i = 0; i < width; ++i) {
      RC_ASSERT(std::abs(row[i] - (0.5 * matrix[2 * width + i] - 2 * matrix[i])) < 1e-4);
      RC_ASSERT(std::abs(probabilities[i] - std::exp(double{row[i]}) / total) < 1e-5);
      if (i < 64) RC_ASSERT((PositiveBits(row.data()) >> i & 1) == (row[i] > 0 ? 1U : 0U));
    }
  }));
}

}  // namespace placegraph::simd
