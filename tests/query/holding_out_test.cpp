#include "query/train/holding_out.hpp"

#include <algorithm>

#include "tests/support/checks.hpp"

namespace placegraph {

TEST_CASE("a small source is held out whole, unless it is most of its scene") {
  std::vector<Example> examples(30, {.scene = 0, .source = 1});
  examples.insert(examples.end(), 8, {.scene = 0, .source = 2});
  examples.insert(examples.end(), 5, {.scene = 1, .source = 2});
  examples.push_back({.scene = 2, .is_pattern = true});
  const HeldOut split = HoldOut(examples, 0);
  CHECK(split.new_source.size() == 8);
  CHECK(std::ranges::count(split.new_source, 2, &Example::source) == 8);
  CHECK(split.unseen.size() == 6 + 1);
  CHECK(split.seen.back()->is_pattern);
  CHECK(HoldOut(examples, 1).new_source.empty());
}

}  // namespace placegraph
