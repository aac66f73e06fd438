#include "query/answer/sign_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "graph/signs/sign_name.hpp"
#include "query/model/priors.hpp"

namespace placegraph {
namespace {

// How many annotated sightings a sign's prior is worth, when the table has one and when it has not.
constexpr float kWorthOfPrior = 5;
constexpr float kWorthOfIgnorance = 0.5F;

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
    // A ratio is P(scene | sign) / P(scene). First the prior's, as sightings.
    const auto is_about_it = [&](const PriorShare& share) {
      // An empty name would load the thesaurus, which doubles the time to start.
      const auto match = share.sign.empty() ? std::nullopt : resolver.FindObject(share.sign);
      return match && match->object == object;
    };
    const bool has_prior = std::ranges::any_of(shares, is_about_it);
    const float worth = has_prior ? kWorthOfPrior : kWorthOfIgnorance;
    const std::vector<Occurrence> occurrences = graph.Occurrences(object);
    const auto sightings = [&](const Occurrence& edge) {
      const SceneNode& scene = graph.scenes[edge.scene];
      return edge.chance * static_cast<float>(node.PercentIn(edge.scene) > 0
                                                  ? scene.EffectiveImages()
                                                  : scene.images);
    };
    float all_sightings = worth;
    for (const Occurrence& edge : occurrences) all_sightings += sightings(edge);
    Ratios& ratios = signs_[object];
    ratios.everywhere = worth / all_sightings;
    for (const PriorShare& share : shares) {
      if (!is_about_it(share)) continue;
      const std::vector<SceneId> scenes = share.Scenes(resolver, hierarchy);
      float mass = 0;
      for (const SceneId scene : scenes) mass += prior[scene];
      if (scenes.empty()) continue;
      const float part = share.share * worth / all_sightings;
      ratios.everywhere -= part;
      for (const SceneId scene : scenes) ratios.extra.push_back({scene, part / mass});
    }
    for (const Occurrence& edge : occurrences)
      ratios.extra.push_back({edge.scene, sightings(edge) / all_sightings / prior[edge.scene]});
  }
}

std::vector<float> SignEvidence::LogRatios(const Cue& sign) const {
  const Ratios& ratios = signs_.at(sign.object);
  std::vector<float> result(scenes_, ratios.everywhere);
  for (const simd::Term term : ratios.extra) result[term.row] += term.weight;
  // A report that is false says nothing.
  for (float& ratio : result) ratio = std::log(sign.trust * ratio + (1 - sign.trust));
  return result;
}

}  // namespace placegraph
