#include "query/answer/paper_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace placegraph {

PaperScorer::PaperScorer(const Graph& graph) : graph_(graph) {
  for (ObjectId object = 0; object < graph.objects.size(); ++object)
    shares_.push_back(graph.Shares(object));
}

void PaperScorer::Score(Verdict& verdict) const {
  verdict.scores.assign(simd::Padded(graph_.scenes.size()), 0);
  const double largest = std::ranges::max(verdict.cues, {}, &Cue::count).count;
  for (const Cue& cue : verdict.cues) {
    const std::vector<Edge>& edges = graph_.objects[cue.object].edges;
    for (size_t i = 0; i < edges.size(); ++i) {
      verdict.scores[edges[i].scene] +=
          static_cast<float>(cue.count / largest * shares_[cue.object][i]);
    }
  }
  // Here a sign is an object like any other.
  verdict.signs =
      std::ranges::any_of(verdict.cues, &Cue::is_sign) ? SignsRole::kBearing : SignsRole::kBeside;
  verdict.probabilities = verdict.scores;
  const float total = std::accumulate(verdict.scores.begin(), verdict.scores.end(), 0.F);
  if (total > 0) simd::Scale(verdict.probabilities.data(), 1 / total, verdict.scores.size());
}

double PaperScorer::Contribution(const Verdict& verdict, size_t cue, SceneId scene) const {
  const double largest = std::ranges::max(verdict.cues, {}, &Cue::count).count;
  const ObjectId object = verdict.cues[cue].object;
  const std::vector<Edge>& edges = graph_.objects[object].edges;
  const auto edge = std::ranges::find(edges, scene, &Edge::scene);
  return edge == edges.end()
             ? 0
             : verdict.cues[cue].count / largest * shares_[object][edge - edges.begin()];
}

void PaperScorer::ToLogProbabilities(simd::Floats& scores) const {
  for (float& score : scores) score = score > 0 ? std::log(score) : simd::kImpossible;
}

}  // namespace placegraph
