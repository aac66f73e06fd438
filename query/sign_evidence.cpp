#include "query/sign_evidence.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "graph/fail.hpp"
#include "graph/rules.hpp"
#include "graph/scene_selection.hpp"
#include "graph/sign_name.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace {

// How many annotated sightings a sign's prior is worth, when the table has one and when it has not.
constexpr float kWorthOfPrior = 5;
constexpr float kWorthOfIgnorance = 0.5F;

struct Share {
  std::string node;
  int percent = 0;
  std::vector<std::string_view> places;
};

std::vector<Share> ParseShares(std::string_view priors, std::string_view origin = "sign priors") {
  std::vector<Share> shares;
  std::map<std::string, int> totals;
  for (const Rule& rule : ParseRules(priors)) {
    const std::vector<std::string_view> head = Split(rule.head, ':');
    Share& share = shares.emplace_back(Share{.places = rule.items});
    if (head.size() == 2) {
      share.node = ParseSign(fmt::format("sign:{}", head[0])).value().Node();
      const auto read =
          std::from_chars(head[1].data(), head[1].data() + head[1].size(), share.percent);
      if (read.ptr != head[1].data() + head[1].size()) share.percent = 0;
    }
    if (share.percent <= 0 || share.percent > 99 || share.places.empty() ||
        (totals[share.node] += share.percent) > 99) {
      Fail(kBadInput,
           "{}:{}: expected `sign: percent > scene | scene`, in whole percents that add up to at "
           "most 99 for a sign",
           origin, rule.line);
    }
  }
  return shares;
}

}  // namespace

std::vector<std::string> SignsWithPriors(std::string_view priors) {
  std::vector<std::string> nodes;
  for (const Share& share : ParseShares(priors)) nodes.push_back(share.node);
  return nodes;
}

std::string ReadSignPriors(const std::filesystem::path& path) {
  std::string priors = ReadRulesFile(path);
  ParseShares(priors, path.string());
  return priors;
}

SignEvidence::SignEvidence(const Vocabulary& vocabulary, const Hierarchy& hierarchy,
                           std::string_view priors, const simd::Floats& log_prior) {
  const Graph& graph = vocabulary.graph();
  std::vector<float> prior(graph.scenes.size());
  for (SceneId scene = 0; scene < prior.size(); ++scene)
    prior[scene] = std::exp(std::clamp(log_prior[scene], -30.F, 30.F));
  const float total = std::accumulate(prior.begin(), prior.end(), 0.F);
  const std::vector<Share> shares = ParseShares(priors);

  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    if (!IsSign(node.name)) continue;
    // A ratio is P(scene | sign) / P(scene). First the prior's, as sightings.
    const bool has_prior = std::ranges::find(shares, node.name, &Share::node) != shares.end();
    const float worth = has_prior ? kWorthOfPrior : kWorthOfIgnorance;
    const float all_sightings = worth + static_cast<float>(node.Images());
    Ratios& ratios = signs_[object];
    ratios.everywhere = worth / all_sightings;
    for (const Share& share : shares) {
      if (share.node != node.name) continue;
      std::vector<SceneId> scenes;
      for (const std::string_view place : share.places) {
        const std::vector<SceneId> found = FindScenes(vocabulary, hierarchy, place).all;
        scenes.insert(scenes.end(), found.begin(), found.end());
      }
      float mass = 0;
      for (const SceneId scene : scenes) mass += prior[scene] / total;
      if (scenes.empty()) continue;
      const float part = static_cast<float>(share.percent) / 100 * worth / all_sightings;
      ratios.everywhere -= part;
      for (const SceneId scene : scenes) ratios.extra.push_back({scene, part / mass});
    }
    for (const Edge& edge : node.edges) {
      ratios.extra.push_back({edge.scene, static_cast<float>(edge.images) / all_sightings * total /
                                              prior[edge.scene]});
    }
  }
  scenes_ = graph.scenes.size();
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
