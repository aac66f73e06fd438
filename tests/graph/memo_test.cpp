#include "graph/base/memo.hpp"

#include <doctest/doctest.h>

#include <string>

namespace placegraph {
namespace {

TEST_CASE("a memo works once for each name, and forgets rather than grows") {
  const Memo<size_t> memo;
  int runs = 0;
  const auto length = [&](const std::string& name) {
    return memo.Get(name, [&] { return ++runs, name.size(); });
  };
  const auto first = length("bed");
  CHECK(*length("lamp") == 4);
  CHECK(*length("bed") == 3);
  CHECK(runs == 2);

  for (size_t i = 0; i < Memo<size_t>::kMaxNames; ++i) length(std::to_string(i));
  runs = 0;
  CHECK(*length("bed") == 3);
  CHECK(runs == 1);
  CHECK(*first == 3);
}

}  // namespace
}  // namespace placegraph
