#include "query/evaluate/folds.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Ids = std::vector<uint32_t>;

// The most that two folds' counts of one label differ by.
int Imbalance(const Ids& labels, const std::vector<int>& fold_of, int folds) {
  std::map<uint32_t, std::vector<int>> counts;
  for (size_t i = 0; i < labels.size(); ++i) {
    ++counts.try_emplace(labels[i], folds).first->second.at(fold_of[i]);
  }
  int worst = 0;
  for (const auto& [label, by_fold] : counts) {
    const auto [least, most] = std::minmax_element(by_fold.begin(), by_fold.end());
    worst = std::max(worst, *most - *least);
  }
  return worst;
}

Ids AnyIds(size_t size, uint32_t kinds) {
  return *rc::gen::container<Ids>(size, rc::gen::resize(100, rc::gen::inRange(0U, kinds)));
}

}  // namespace

TEST_CASE("stratified folds are even in size and in every label") {
  CHECK(rc::check([](uint64_t seed) {
    const int folds = *rc::gen::inRange(2, 8);
    const Ids labels = AnyIds(*rc::gen::inRange(folds, 80), 7);
    const std::vector<int> fold_of = StratifiedFolds(labels, folds, seed);
    RC_ASSERT(Imbalance(labels, fold_of, folds) <= 1);
    RC_ASSERT(Imbalance(Ids(labels.size()), fold_of, folds) <= 1);
  }));
}

TEST_CASE("the seed alone decides the folds") {
  // mt19937_64's first outputs for seed 5489 are 14514284786278117030, 4620546740167642908 and
  // 13109570281517897720: 2 mod 4, 0 mod 3 and 0 mod 2. So the records are dealt as 1, 3, 0, 2.
  CHECK(StratifiedFolds(Ids(4), 4, 5489) == std::vector{2, 0, 3, 1});
  CHECK(GroupedFolds(Ids(4), Ids{9, 8, 7, 6}, 4, 5489) == std::vector{2, 0, 3, 1});
  CHECK(StratifiedFolds(Ids(40), 4, 1) != StratifiedFolds(Ids(40), 4, 2));
}

TEST_CASE("grouped folds keep each group whole and leave no fold empty") {
  CHECK(rc::check([](uint64_t seed) {
    const int folds = *rc::gen::inRange(2, 6);
    const Ids groups = AnyIds(*rc::gen::inRange(10, 80), 12);
    RC_PRE(std::ssize(std::set(groups.begin(), groups.end())) >= folds);
    const std::vector<int> fold_of = GroupedFolds(AnyIds(groups.size(), 4), groups, folds, seed);
    std::map<uint32_t, int> fold_of_group;
    for (size_t i = 0; i < groups.size(); ++i) {
      RC_ASSERT(fold_of_group.emplace(groups[i], fold_of[i]).first->second == fold_of[i]);
    }
    RC_ASSERT(std::ssize(std::set(fold_of.begin(), fold_of.end())) == folds);
  }));
}

TEST_CASE("grouped folds find an even spread of labels") {
  const Ids labels = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2};
  const Ids groups = {0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 5, 6};
  for (uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(Imbalance(labels, GroupedFolds(labels, groups, 2, seed), 2) == 0);
  }
}

TEST_CASE("folds that cannot be made are refused") {
  using enum Error::Kind;
  CheckFails(kBadOption, "from 2 to", [] { StratifiedFolds(Ids(5), 1); });
  CheckFails(kBadInput, "3 folds of 2 records", [] { StratifiedFolds(Ids(2), 3); });
  CheckFails(kBadInput, "2 folds of 1 group", [] { GroupedFolds(Ids(5), Ids(5), 2); });
}

}  // namespace placegraph
