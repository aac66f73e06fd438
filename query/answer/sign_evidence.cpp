#include "query/answer/sign_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "graph/signs/sign_name.hpp"
#include "query/model/priors.hpp"

namespace placegraph {
namespace {

// The pseudo-counts of a sign's prior, when the table has one and when it does not.
constexpr float kPriorCount = 5;
constexpr float kUniformPriorCount = 0.5F;

}  // namespace

SignEvidence::SignEvidence(const NameResolver& resolver, const Hierarchy& hierarchy,
                           std::string_view priors, const simd::Floats& log_prior)
    : scenes_(resolver.graph().scenes.size()) {
  const Graph& graph = resolver.graph();
  const std::vector<float> prior = PriorChances(log_prior, scenes_);
  const std::vector<PriorShare> shares = ParsePriors(priors);

  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    if (!IsSign(node.name)) continue;
    const auto is_for_sign = [&](const PriorShare& share) {
      // An empty name would load the thesaurus, which doubles the time to start.
      const auto match = share.sign.empty() ? std::nullopt : resolver.FindObject(share.sign);
      return match && match->object == object;
    };
    const bool has_prior = std::ranges::any_of(shares, is_for_sign);
    const float prior_count = has_prior ? kPriorCount : kUniformPriorCount;
    const std::vector<Occurrence> occurrences = graph.Occurrences(object);
    const auto sightings = [&](const Occurrence& edge) {
      const SceneNode& scene = graph.scenes[edge.scene];
      return edge.chance * static_cast<float>(node.PercentIn(edge.scene) > 0
                                                  ? scene.EffectiveImages()
                                                  : scene.images);
    };
    float total_count = prior_count;
    for (const Occurrence& edge : occurrences) total_count += sightings(edge);
    Ratios& ratios = signs_[object];
    ratios.base = prior_count / total_count;
    for (const PriorShare& share : shares) {
      if (!is_for_sign(share)) continue;
      const std::vector<SceneId> scenes = share.Scenes(resolver, hierarchy);
      if (scenes.empty()) continue;
      float mass = 0;
      for (const SceneId scene : scenes) mass += prior[scene];
      const float part = share.share * prior_count / total_count;
      ratios.base -= part;
      for (const SceneId scene : scenes) ratios.extra.push_back({scene, part / mass});
    }
    for (const Occurrence& edge : occurrences)
      ratios.extra.push_back({edge.scene, sightings(edge) / total_count / prior[edge.scene]});
  }
}

std::vector<float> SignEvidence::LogRatios(const Cue& sign) const {
  const Ratios& ratios = signs_.at(sign.object);
  std::vector<float> result(scenes_, ratios.base);
  for (const simd::Term term : ratios.extra) result[term.row] += term.weight;
  // A false detection carries no information.
  for (float& ratio : result) ratio = std::log(sign.trust * ratio + (1 - sign.trust));
  return result;
}

}  // namespace placegraph
