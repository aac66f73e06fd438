#include "query/model/priors.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "graph/names/suggest.hpp"
#include "graph/scenes/scene_selection.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {

std::vector<SceneId> PriorShare::Scenes(const NameResolver& resolver,
                                        const Hierarchy& hierarchy) const {
  std::vector<SceneId> scenes;
  for (const std::string_view place : places) {
    const std::vector<SceneId> found = FindScenes(resolver, hierarchy, place).all;
    scenes.insert(scenes.end(), found.begin(), found.end());
  }
  return scenes;
}

std::vector<PriorShare> ParsePriors(std::string_view table, std::string_view origin) {
  std::vector<PriorShare> shares;
  std::map<std::string, int> totals;
  for (const Rule& rule : ParseRules(table)) {
    const size_t colon = rule.head.rfind(':');
    const std::string_view subject = rule.head.substr(0, colon),
                           number = Trim(rule.head.substr(colon + 1));
    const auto sign = ParseSign(subject);
    const std::string node = sign ? SignNode(sign->label) : "";
    int percent = 0;
    const char* const end = number.data() + number.size();
    if ((!sign && Words(subject) != "anywhere") || rule.items.empty() ||
        std::from_chars(number.data(), end, percent).ptr != end || percent < 1 || percent > 99 ||
        (totals[node] += percent) > 99) {
      Fail(kBadInput,
           "{}:{}: expected `anywhere: 20 > scene | scene` or `sign:exit: 20 > scene | scene`, in "
           "whole percents that add up to at most 99 for each",
           origin, rule.line);
    }
    shares.push_back({node, static_cast<float>(percent) / 100, rule.items, rule.line});
  }
  return shares;
}

std::string ReadPriorsFile(const std::filesystem::path& path) {
  std::string table = ReadRulesFile(path);
  ParsePriors(table, path.string());
  for (const Rule& rule : ParseRules(table)) {
    const auto sign = ParseSign(rule.head.substr(0, rule.head.rfind(':')));
    if (sign && (!sign->text.empty() || !HasNode(sign->label, sign->direction.empty()))) {
      Fail(kBadInput, "{}:{}: a sign's number or arrow says nothing of where it hangs",
           path.string(), rule.line);
    }
  }
  return table;
}

void CheckPlaces(const NameResolver& resolver, std::string_view table, std::string_view origin) {
  const Hierarchy hierarchy(resolver.graph());
  for (const PriorShare& share : ParsePriors(table, origin)) {
    for (const std::string_view place : share.places) {
      if (!FindScenes(resolver, hierarchy, place).all.empty()) continue;
      const std::vector<std::string_view> names = NameViews(resolver.graph().scenes);
      Fail(kNotFound, "{}:{}: the graph has no scene or branch \"{}\"{}", origin, share.line, place,
           place.find_first_of(",;") == std::string_view::npos ? DidYouMean(Suggest(place, names))
                                                               : "; put | between places");
    }
  }
}

std::string OverridePriors(std::string_view base, std::string_view overrides) {
  if (overrides.empty()) return std::string(base);
  const std::vector<PriorShare> override_shares = ParsePriors(overrides);
  std::string table(overrides);
  for (const PriorShare& share : ParsePriors(base)) {
    if (std::ranges::count(override_shares, share.sign, &PriorShare::sign) > 0) continue;
    table += fmt::format("{}: {:.0f} > {}\n", share.sign.empty() ? "anywhere" : share.sign,
                         100 * share.share, fmt::join(share.places, " | "));
  }
  return table;
}

std::vector<float> PriorChances(const simd::Floats& log_prior, size_t scenes) {
  std::vector<float> chances(scenes);
  float total = 0;
  for (SceneId scene = 0; scene < scenes; ++scene) {
    total += chances[scene] = std::exp(std::clamp(log_prior[scene], kMinLogPrior, -kMinLogPrior));
  }
  for (float& chance : chances) chance /= total;
  return chances;
}

std::vector<float> WithShares(const NameResolver& resolver, const Hierarchy& hierarchy,
                              std::span<const PriorShare> shares, std::span<const float> before) {
  std::vector<float> chances(before.size());
  float left = 1;
  for (const PriorShare& share : shares) {
    const std::vector<SceneId> scenes = share.Scenes(resolver, hierarchy);
    if (!share.sign.empty() || scenes.empty()) continue;
    left -= share.share;
    for (const SceneId scene : scenes)
      chances[scene] += share.share / static_cast<float>(scenes.size());
  }
  for (SceneId scene = 0; scene < before.size(); ++scene) chances[scene] += left * before[scene];
  return chances;
}

void ApplyScenePriors(const NameResolver& resolver, std::string_view table,
                      simd::Floats& log_prior) {
  const std::vector<float> chances =
      WithShares(resolver, Hierarchy(resolver.graph()), ParsePriors(table),
                 PriorChances(log_prior, resolver.graph().scenes.size()));
  for (SceneId scene = 0; scene < chances.size(); ++scene)
    log_prior[scene] = std::log(chances[scene]);
}

}  // namespace placegraph
