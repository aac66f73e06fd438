#include "query/train/holding_out.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace placegraph {
namespace {

std::set<uint64_t> SourcesOfFold(std::span<const Example> examples, size_t fold) {
  std::map<uint64_t, size_t> sizes;
  for (const Example& example : examples) ++sizes[example.source];
  std::vector<std::pair<size_t, uint64_t>> small;
  for (const auto& [source, size] : sizes) {
    if (source != 0 && 3 * size <= examples.size()) small.emplace_back(size, source);
  }
  std::ranges::sort(small, std::greater());
  std::set<uint64_t> sources;
  for (size_t i = fold; i < small.size(); i += kCalibrationFolds) sources.insert(small[i].second);
  return sources;
}

}  // namespace

HeldOut HoldOut(std::span<const Example> examples, size_t fold) {
  const std::set<uint64_t> sources = SourcesOfFold(examples, fold);
  std::map<SceneId, size_t> all, outside;
  for (const Example& example : examples) {
    ++all[example.scene];
    outside[example.scene] += sources.contains(example.source) ? 0 : 1;
  }
  HeldOut split;
  for (size_t i = 0; i < examples.size(); ++i) {
    const Example& example = examples[i];
    // If each scene has its own folder, folders are not buildings.
    const bool is_new_source =
        sources.contains(example.source) && 2 * outside[example.scene] >= all[example.scene];
    const bool is_unseen =
        i % kCalibrationFolds == fold && all[example.scene] > 1 && !example.is_pattern;
    (is_new_source ? split.new_source : is_unseen ? split.unseen : split.seen).push_back(&example);
  }
  return split;
}

}  // namespace placegraph
