#include "query/evaluate/folds.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <unordered_map>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

using Records = std::vector<size_t>;

// The records that share each key, in order of the keys' first appearance.
std::vector<Records> Partition(std::span<const uint32_t> keys) {
  std::unordered_map<uint32_t, size_t> part_of;
  std::vector<Records> parts;
  for (size_t record = 0; record < keys.size(); ++record) {
    const auto [entry, is_new] = part_of.try_emplace(keys[record], parts.size());
    if (is_new) parts.emplace_back();
    parts[entry->second].push_back(record);
  }
  return parts;
}

// std::shuffle differs between standard libraries.
template <typename Item>
void Shuffle(std::vector<Item>& items, std::mt19937_64& random) {
  for (size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random() % left]);
  }
}

void CheckEnough(size_t count, std::string_view noun, int folds) {
  CheckFoldCount(folds);
  if (count < static_cast<size_t>(folds)) {
    Fail(kBadInput, "cannot make {} folds of {}", folds, Plural(count, noun));
  }
}

}  // namespace

void CheckFoldCount(int folds) {
  if (folds < 2 || folds > kMaxFolds) {
    Fail(kBadOption, "the number of folds must be from 2 to {}, not {}", kMaxFolds, folds);
  }
}

std::vector<int> StratifiedFolds(std::span<const uint32_t> labels, int folds, uint64_t seed) {
  CheckEnough(labels.size(), "record", folds);
  std::mt19937_64 random(seed);
  std::vector<int> fold_of(labels.size());
  // The rotation continues across labels, or the first folds would get every remainder.
  size_t assigned = 0;
  for (Records& records : Partition(labels)) {
    Shuffle(records, random);
    for (const size_t record : records) fold_of[record] = static_cast<int>(assigned++ % folds);
  }
  return fold_of;
}

std::vector<int> GroupedFolds(std::span<const uint32_t> labels, std::span<const uint32_t> groups,
                              int folds, uint64_t seed) {
  if (labels.size() != groups.size()) Fail(kBadInput, "each record needs a label and a group");
  std::vector<Records> members = Partition(groups);
  CheckEnough(members.size(), "group", folds);
  std::mt19937_64 random(seed);
  Shuffle(members, random);
  // Large groups go first, so that small ones are left to even the folds out.
  std::ranges::stable_sort(members, std::greater(), &Records::size);

  // Shares are in fixed point, so that no platform's rounding can break a tie differently.
  constexpr uint64_t kOne = uint64_t{1} << 26;
  std::unordered_map<uint32_t, uint64_t> totals;
  for (const uint32_t label : labels) ++totals[label];
  std::unordered_map<uint32_t, std::map<int, uint64_t>> placed;  // By label, then by fold.
  std::vector<size_t> sizes(folds);
  std::vector<int> fold_of(labels.size());
  for (const Records& group : members) {
    std::map<uint32_t, uint64_t> counts;
    for (const size_t record : group) ++counts[labels[record]];

    // The group goes where it adds least to the sum of the squared shares of each label that each
    // fold holds, and among equals to the smallest fold.
    std::vector<std::pair<uint64_t, size_t>> costs;
    costs.reserve(folds);
    for (const size_t size : sizes) costs.emplace_back(0, size);
    for (const auto& [label, count] : counts) {
      const uint64_t total = totals[label];
      for (const auto& [fold, held] : placed[label]) {
        costs[fold].first += (kOne * count / total) * (kOne * held / total);
      }
    }
    const int best = static_cast<int>(std::ranges::min_element(costs) - costs.begin());

    sizes[best] += group.size();
    for (const auto& [label, count] : counts) placed[label][best] += count;
    for (const size_t record : group) fold_of[record] = best;
  }
  return fold_of;
}

}  // namespace placegraph
