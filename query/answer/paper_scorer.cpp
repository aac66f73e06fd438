#include "query/answer/paper_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace placegraph {

PaperScorer::PaperScorer(const Graph& graph) : graph_(graph) {
  for (ObjectId object = 0; object < graph.objects.size(); ++object)
    shares_.push_back(graph.Shares(object));
}

void PaperScorer::Score(FrameScores& scored) const {
  scored.scores.assign(simd::Padded(graph_.scenes.size()), 0);
  const double largest = std::ranges::max(scored.cues, {}, &Cue::count).count;
  for (const Cue& cue : scored.cues) {
    const std::vector<Edge>& edges = graph_.objects[cue.object].edges;
    for (size_t i = 0; i < edges.size(); ++i) {
      scored.scores[edges[i].scene] +=
          static_cast<float>(cue.count / largest * shares_[cue.object][i]);
    }
  }
  // Here a sign is an object like any other.
  scored.signs = std::ranges::any_of(scored.cues, &Cue::is_sign) ? SignsRole::kSupporting
                                                                 : SignsRole::kNeutral;
  scored.probabilities = scored.scores;
  const float total = std::accumulate(scored.scores.begin(), scored.scores.end(), 0.F);
  if (total > 0) simd::Scale(scored.probabilities.data(), 1 / total, scored.scores.size());
}

double PaperScorer::Contribution(const FrameScores& scored, size_t cue, SceneId scene) const {
  const double largest = std::ranges::max(scored.cues, {}, &Cue::count).count;
  const ObjectId object = scored.cues[cue].object;
  const std::vector<Edge>& edges = graph_.objects[object].edges;
  const auto edge = std::ranges::find(edges, scene, &Edge::scene);
  return edge == edges.end()
             ? 0
             : scored.cues[cue].count / largest * shares_[object][edge - edges.begin()];
}

void PaperScorer::ToLogProbabilities(simd::Floats& scores) const {
  for (float& score : scores) score = score > 0 ? std::log(score) : simd::kImpossible;
}

}  // namespace placegraph
