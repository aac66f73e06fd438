#include "query/model/building_kinds.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "query/model/priors.hpp"

namespace placegraph {
namespace {

const std::vector<Rule>& BuildingRules() {
  static const std::vector<Rule> kRules = ParseRules(embedded::Vocabulary("buildings.txt"));
  return kRules;
}

// The lines `subject: percent > ...`.
std::vector<PriorShare> SharesOf(std::string_view subject) {
  std::vector<PriorShare> shares;
  for (const Rule& rule : BuildingRules()) {
    const size_t colon = rule.head.find(':');
    if (rule.relation != '>' || rule.head.substr(0, colon) != subject) continue;
    const int percent = ParseInteger<int>(Trim(rule.head.substr(colon + 1))).value_or(0);
    shares.push_back({"", static_cast<float>(percent) / 100, rule.items});
  }
  return shares;
}

}  // namespace

BuildingKinds::BuildingKinds(const NameResolver& resolver, const Hierarchy& hierarchy,
                             std::span<const float> prior)
    : ratios_({std::vector<float>(prior.size(), 1)}), usual_({1}) {
  for (const PriorShare& kinds : SharesOf("anywhere")) {
    usual_[0] -= kinds.share;
    for (const std::string_view name : kinds.places) {
      names_.emplace_back(name);
      usual_.push_back(kinds.share / static_cast<float>(kinds.places.size()));
      std::vector<float>& ratios =
          ratios_.emplace_back(WithShares(resolver, hierarchy, SharesOf(name), prior));
      // A user's own scene is under no branch, and may be in any building.
      for (SceneId scene = 0; scene < prior.size(); ++scene)
        ratios[scene] = hierarchy.path[scene].empty() ? 1 : ratios[scene] / prior[scene];
    }
  }
}

BuildingKinds::Belief BuildingKinds::Named(std::string_view name) const {
  const auto is_it = [key = SpellingKey(name)](auto other) { return SpellingKey(other) == key; };
  for (const Rule& rule : BuildingRules()) {
    if (rule.relation != '=' || (!is_it(rule.head) && std::ranges::none_of(rule.items, is_it)))
      continue;
    Belief belief(names_.size());
    belief[std::ranges::find(names_, rule.head) - names_.begin()] = 1;
    return belief;
  }
  Fail(kNotFound, "no kind of building is called \"{}\"; use {}", name,
       fmt::join(names_.begin() + 1, names_.end(), ", "));
}

std::vector<float> BuildingKinds::Ratios(const Belief& belief) const {
  std::vector<float> mixed(ratios_[0].size());
  for (size_t kind = 0; kind < belief.size(); ++kind) {
    for (SceneId scene = 0; scene < mixed.size(); ++scene)
      mixed[scene] += belief[kind] * ratios_[kind][scene];
  }
  return mixed;
}

std::vector<float> BuildingKinds::Likelihoods(std::span<const float> probabilities,
                                              std::span<const float> ratios) const {
  std::vector<float> likelihoods(names_.size());
  for (size_t kind = 0; kind < names_.size(); ++kind) {
    for (SceneId scene = 0; scene < ratios.size(); ++scene)
      likelihoods[kind] += probabilities[scene] * ratios_[kind][scene] / ratios[scene];
  }
  return likelihoods;
}

}  // namespace placegraph
