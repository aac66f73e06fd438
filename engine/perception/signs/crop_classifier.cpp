#include "engine/perception/signs/crop_classifier.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"

namespace placegraph::signs {

Ranking Rank(std::span<const std::string> labels, std::span<const float> probabilities) {
  if (labels.empty() || labels.size() != probabilities.size()) {
    Fail(kDamaged, "a sign model gave {} scores for {} labels", probabilities.size(),
         labels.size());
  }
  Ranking ranking;
  for (size_t i = 0; i < labels.size(); ++i) ranking.push_back({labels[i], probabilities[i]});
  std::ranges::stable_sort(ranking, std::greater(), &Classification::confidence);
  return ranking;
}

}  // namespace placegraph::signs
