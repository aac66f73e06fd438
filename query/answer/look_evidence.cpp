#include "query/answer/look_evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace placegraph {
namespace {

// The share of frames on which the classifier is confidently wrong.
constexpr float kOutlierRate = 0.01F;
// Looks with less probability than this in total are ignored.
constexpr float kMinTotalProbability = 0.05F;
// A classifier's long tail of unknown scenes is not worth reporting.
constexpr float kMinReportedProbability = 0.2F;

}  // namespace

LookEvidence::LookEvidence(const NameResolver& resolver, const Fitted& fitted,
                           simd::Floats is_possible, std::span<const float> prior)
    : resolver_(resolver),
      fitted_(fitted),
      is_possible_(std::move(is_possible)),
      similarity_(resolver.graph().scenes.size()) {
  for (const float chance : prior)
    prior_weights_.push_back(std::pow(chance, fitted.prior_beside_look));
}

// Weights each object by its inverse frequency, since two rooms having walls says little. Tables
// list more than any image shows, so they are used only for scenes with no counts.
void LookEvidence::ComputeObjectWeights() const {
  const Graph& graph = resolver_.graph();
  const auto images = static_cast<float>(graph.Images());
  norms_.assign(graph.scenes.size(), 1e-9F);
  for (const ObjectNode& node : graph.objects) {
    std::vector<Occurrence>& edges = weights_.emplace_back();
    for (const Edge& edge : node.edges)
      edges.push_back({edge.scene, static_cast<float>(graph.Presence(edge))});
    for (const auto [scene, percent] : node.stated) {
      if (graph.scenes[scene].images == 0)
        edges.push_back({scene, static_cast<float>(percent) / 100});
    }
    std::ranges::sort(edges, {}, &Occurrence::scene);
    const auto object_images = static_cast<float>(node.Images() + 1);
    for (Occurrence& edge : edges) {
      edge.chance *= std::log((images + 2) / object_images);
      norms_[edge.scene] += edge.chance * edge.chance;
    }
  }
  for (float& norm : norms_) norm = std::sqrt(norm);
}

const simd::Floats& LookEvidence::SimilarityTo(SceneId scene) const {
  std::call_once(has_weights_, [&] { ComputeObjectWeights(); });
  simd::Floats& similarity = similarity_[scene].values;
  std::call_once(similarity_[scene].is_computed, [&] {
    similarity.resize(simd::Padded(norms_.size()));
    for (const std::vector<Occurrence>& edges : weights_) {
      const auto own = std::ranges::lower_bound(edges, scene, {}, &Occurrence::scene);
      if (own == edges.end() || own->scene != scene) continue;
      for (const Occurrence& edge : edges) similarity[edge.scene] += own->chance * edge.chance;
    }
    for (SceneId other = 0; other < norms_.size(); ++other) {
      similarity[other] = std::pow(similarity[other] / (norms_[scene] * norms_[other]),
                                   fitted_.look_likeness_power);
    }
  });
  return similarity;
}

// In a building with no kitchen, what looks like one is likely its kitchenette.
void LookEvidence::RedistributeFromExcluded(simd::Floats& chances) const {
  const size_t scenes = resolver_.graph().scenes.size();
  simd::Floats recipients(chances.size());
  for (SceneId scene = 0; scene < scenes; ++scene) {
    if (chances[scene] == 0 || is_possible_[scene] != 0) continue;
    std::ranges::transform(SimilarityTo(scene), is_possible_, recipients.begin(),
                           std::multiplies());
    const float moved = chances[scene] * std::ranges::max(recipients);
    if (moved == 0) continue;
    const float all = std::accumulate(recipients.begin(), recipients.end(), 0.F);
    // What moves is worth as much as it was under the prior of the scene that it leaves.
    for (SceneId other = 0; other < scenes; ++other)
      chances[other] += moved / all * recipients[other] *
                        std::max(1.F, prior_weights_[scene] / prior_weights_[other]);
    chances[scene] = std::max(0.F, chances[scene] - moved);
  }
}

float LookEvidence::Weigh(std::span<const Look> looks, simd::Floats& log_ratios,
                          Answer& answer) const {
  log_ratios.clear();
  if (looks.empty()) return 0;
  const size_t scenes = resolver_.graph().scenes.size(), width = simd::Padded(scenes);
  simd::Floats own(width), is_unnamed(width, 1), shared(width);
  for (const Look& look : looks) {
    if (const std::optional<SceneId> scene = resolver_.FindScene(look.scene)) {
      own[*scene] += look.probability;
      is_unnamed[*scene] = 0;
    } else if (look.probability >= kMinReportedProbability) {
      answer.ignored.push_back("look:" + look.scene);
    }
  }
  const float known = std::min(1.F, std::accumulate(own.begin(), own.end(), 0.F));
  if (known < kMinTotalProbability) return 0;

  RedistributeFromExcluded(own);
  for (SceneId scene = 0; scene < scenes; ++scene) {
    if (own[scene] == 0 || is_unnamed[scene] != 0) continue;
    const simd::Floats& similarity = SimilarityTo(scene);
    const float given =
        own[scene] * std::lerp(fitted_.look_shared_if_unsure, fitted_.look_shared_if_sure,
                               std::min(1.F, own[scene]));
    const float total_similarity = simd::Dot(similarity.data(), is_unnamed.data(), width);
    // What is shared gains nothing by the prior, or a common scene would take its rare likes'
    // looks.
    const float share = given / std::max(1.F, total_similarity);
    for (SceneId other = 0; other < scenes; ++other)
      shared[other] +=
          share * similarity[other] * std::min(1.F, prior_weights_[scene] / prior_weights_[other]);
    own[scene] -= given;
  }
  log_ratios.resize(width);
  for (SceneId scene = 0; scene < scenes; ++scene) {
    const float chance = own[scene] + is_unnamed[scene] * shared[scene];
    log_ratios[scene] = std::log(chance * static_cast<float>(scenes) + kOutlierRate);
  }
  return known;
}

}  // namespace placegraph
