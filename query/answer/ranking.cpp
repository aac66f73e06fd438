#include "query/answer/ranking.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

simd::Floats Mask(const std::vector<SceneId>& members, size_t scenes) {
  simd::Floats mask(simd::Padded(scenes));
  for (const SceneId scene : members) mask[scene] = 1;
  return mask;
}

void FindTop(const simd::Floats& is_possible, const simd::Floats& scores, std::span<SceneId> best) {
  constexpr float kTaken = -std::numeric_limits<float>::infinity();
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  thread_local simd::Floats buffer;
  const size_t size = is_possible.size();
  buffer.resize(size);
  float* const left = buffer.data();
  simd::Run([&] {
    for (size_t i = 0; i < size; i += simd::kLanes) {
      const simd::Lanes score = simd::At(scores.data(), i);
      const simd::Lanes finite = score > kLowest ? score : simd::Lanes{} + kLowest;
      simd::At(left, i) = simd::At(is_possible.data(), i) > 0 ? finite : simd::Lanes{} + kTaken;
    }
    for (SceneId& scene : best) left[scene = simd::ArgMax(left, size)] = kTaken;
  });
}

}  // namespace

Ranker::Ranker(const Graph& graph, const Hierarchy& hierarchy, std::vector<SceneId> possible)
    : graph_(graph),
      hierarchy_(hierarchy),
      possible_(std::move(possible)),
      is_possible_(Mask(possible_, graph.scenes.size())) {
  for (const Branch& branch : hierarchy.branches)
    is_under_.push_back(Mask(branch.scenes, graph.scenes.size()));
  // Homes and workplaces both have staircases, so one counts half for each.
  std::vector<float> branches(graph.scenes.size());
  const auto is_second_level = [&](const Branch& branch) {
    return branch.parent && !hierarchy.branches[*branch.parent].parent;
  };
  for (const Branch& branch : hierarchy.branches | std::views::filter(is_second_level)) {
    for (const SceneId scene : branch.scenes) ++branches[scene];
  }
  for (size_t i = 0; i < is_under_.size(); ++i) {
    if (!is_second_level(hierarchy.branches[i])) continue;
    for (const SceneId scene : hierarchy.branches[i].scenes) is_under_[i][scene] /= branches[scene];
  }
}

std::span<const SceneId> Ranker::Rank(const simd::Floats& scores, const simd::Floats& probabilities,
                                      size_t top, Answer& answer,
                                      std::optional<SceneId> winner) const {
  thread_local std::vector<SceneId> best;
  best.resize(std::min(top, possible_.size()));
  FindTop(is_possible_, scores, best);
  if (winner) {
    if (std::erase(best, *winner) == 0) best.pop_back();
    best.insert(best.begin(), *winner);
  }

  // Laplace's rule of succession: n examples of a scene justify no more than (n + 1) / (n + 2).
  const auto images = static_cast<double>(graph_.scenes[best[0]].EffectiveImages());
  const double cap = (images + 1) / (images + 2);
  answer.ranking.reserve(best.size());
  for (const SceneId scene : best) {
    answer.ranking.push_back(
        {graph_.scenes[scene].name, scores[scene], std::min<double>(probabilities[scene], cap)});
  }
  answer.scene = answer.ranking[0].scene;
  answer.lambda = answer.ranking[0].score;
  answer.confidence = answer.ranking[0].probability;
  answer.confident = answer.confidence >= kConfident;
  answer.levels.reserve(hierarchy_.path[best[0]].size());
  for (const size_t branch : hierarchy_.path[best[0]]) {
    const float chance = simd::Run([&] {
      return simd::Dot(probabilities.data(), is_under_[branch].data(), is_possible_.size());
    });
    answer.levels.push_back({hierarchy_.branches[branch].name, std::min<double>(chance, cap)});
  }
  return best;
}

SceneId Ranker::Best(const simd::Floats& scores) const {
  return std::ranges::max(possible_, {}, [&](SceneId scene) { return scores[scene]; });
}

}  // namespace placegraph
