#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace placegraph {

inline constexpr int kMaxFolds = 1000;

// Throws kBadOption unless `folds` is from 2 to kMaxFolds.
void CheckFoldCount(int folds);

// Each record's fold, from 0, given each record's label. The folds' sizes differ by at most one,
// and so do their counts of any one label. Only which records share a label matters, not its
// number, and a seed gives the same folds on every platform. Throws kBadInput if there are fewer
// records than folds.
std::vector<int> StratifiedFolds(std::span<const uint32_t> labels, int folds, uint64_t seed = 0);

// The same, but the records of one group, such as the crops of one photograph, share a fold, and
// the labels are spread as evenly as a greedy choice finds. No fold is empty. Throws kBadInput if
// there are fewer groups than folds.
std::vector<int> GroupedFolds(std::span<const uint32_t> labels, std::span<const uint32_t> groups,
                              int folds, uint64_t seed = 0);

}  // namespace placegraph
