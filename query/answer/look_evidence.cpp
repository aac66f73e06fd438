#include "query/answer/look_evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace placegraph {
namespace {

// The share of frames on which a classifier is wrong in a way that its probabilities do not show.
constexpr float kBlunders = 0.01F;
// Looks of less than this in all say nothing.
constexpr float kLeastToCount = 0.05F;
// A classifier's long tail of unknown scenes is not worth reporting.
constexpr float kLeastToReport = 0.2F;

}  // namespace

LookEvidence::LookEvidence(const NameResolver& resolver, const Fitted& fitted,
                           simd::Floats is_possible)
    : resolver_(resolver),
      fitted_(fitted),
      is_possible_(std::move(is_possible)),
      likeness_(resolver.graph().scenes.size()) {}

// Each chance is weighted by the object's rarity: that two rooms both have walls says little.
// Tables are richer than any image, so they stand in only for scenes that have no counts.
void LookEvidence::WeighObjects() const {
  const Graph& graph = resolver_.graph();
  const auto images = static_cast<float>(graph.Images());
  lengths_.assign(graph.scenes.size(), 1e-9F);
  for (const ObjectNode& node : graph.objects) {
    std::vector<Occurrence>& edges = weights_.emplace_back();
    for (const Edge& edge : node.edges)
      edges.push_back({edge.scene, static_cast<float>(graph.Presence(edge))});
    for (const auto [scene, percent] : node.stated) {
      if (graph.scenes[scene].images == 0)
        edges.push_back({scene, static_cast<float>(percent) / 100});
    }
    std::ranges::sort(edges, {}, &Occurrence::scene);
    const auto seen = static_cast<float>(node.Images() + 1);
    for (Occurrence& edge : edges) {
      edge.chance *= std::log((images + 2) / seen);
      lengths_[edge.scene] += edge.chance * edge.chance;
    }
  }
  for (float& length : lengths_) length = std::sqrt(length);
}

const simd::Floats& LookEvidence::LikenessTo(SceneId scene) const {
  std::call_once(has_weights_, [&] { WeighObjects(); });
  simd::Floats& likeness = likeness_[scene].of_scenes;
  std::call_once(likeness_[scene].is_known, [&] {
    likeness.resize(simd::Padded(lengths_.size()));
    for (const std::vector<Occurrence>& edges : weights_) {
      const auto own = std::ranges::lower_bound(edges, scene, {}, &Occurrence::scene);
      if (own == edges.end() || own->scene != scene) continue;
      for (const Occurrence& edge : edges) likeness[edge.scene] += own->chance * edge.chance;
    }
    for (SceneId other = 0; other < lengths_.size(); ++other) {
      likeness[other] = std::pow(likeness[other] / (lengths_[scene] * lengths_[other]),
                                 fitted_.look_likeness_power);
    }
  });
  return likeness;
}

// In a building with no kitchen, what looks like one is likely its kitchenette.
void LookEvidence::PassOn(simd::Floats& chances) const {
  const size_t scenes = resolver_.graph().scenes.size();
  simd::Floats heirs(chances.size());
  for (SceneId scene = 0; scene < scenes; ++scene) {
    if (chances[scene] == 0 || is_possible_[scene] != 0) continue;
    std::ranges::transform(LikenessTo(scene), is_possible_, heirs.begin(), std::multiplies());
    const float passed = chances[scene] * std::ranges::max(heirs);
    if (passed == 0) continue;
    const float all = std::accumulate(heirs.begin(), heirs.end(), 0.F);
    simd::AddScaled(chances.data(), passed / all, heirs.data(), heirs.size());
    chances[scene] = std::max(0.F, chances[scene] - passed);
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
    } else if (look.probability >= kLeastToReport) {
      answer.ignored.push_back("look:" + look.scene);
    }
  }
  const float known = std::min(1.F, std::accumulate(own.begin(), own.end(), 0.F));
  if (known < kLeastToCount) return 0;

  PassOn(own);
  for (SceneId scene = 0; scene < scenes; ++scene) {
    if (own[scene] == 0 || is_unnamed[scene] != 0) continue;
    const simd::Floats& likeness = LikenessTo(scene);
    const float given = own[scene] * std::lerp(fitted_.look_shared_if_unsure,
                                               fitted_.look_shared_if_sure, own[scene]);
    const float kin = simd::Dot(likeness.data(), is_unnamed.data(), width);
    simd::AddScaled(shared.data(), given / std::max(1.F, kin), likeness.data(), width);
    own[scene] -= given;
  }
  log_ratios.resize(width);
  for (SceneId scene = 0; scene < scenes; ++scene) {
    const float chance = own[scene] + is_unnamed[scene] * shared[scene];
    log_ratios[scene] = std::log(chance * static_cast<float>(scenes) + kBlunders);
  }
  return known;
}

}  // namespace placegraph
