#include "query/train/scene_kinds.hpp"

#include <algorithm>
#include <cmath>

#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/name_resolver.hpp"

namespace placegraph {
namespace {

constexpr float kLeastInherited = 0.05F;

std::optional<SceneId> FindBroader(const NameResolver& base, std::span<const Rule> rules,
                                   std::string_view name) {
  for (const Rule& rule : rules) {
    if (rule.relation != '>' || std::ranges::count(rule.items, SceneKey(name), SceneKey) == 0)
      continue;
    if (const auto scene = base.FindScene(rule.head)) return scene;
  }
  const std::string words = Words(name);
  std::string_view rest = words;
  // "office 12", "ward b".
  if (const size_t space = rest.rfind(' ');
      space != std::string_view::npos &&
      (rest.size() - space <= 2 ||
       rest.find_first_of("0123456789", space) != std::string_view::npos)) {
    rest = rest.substr(0, space);
  }
  for (;; rest.remove_prefix(rest.find(' ') + 1)) {
    if (const auto scene = base.FindScene(rest)) return scene;
    if (rest.find(' ') == std::string_view::npos) return std::nullopt;
  }
}

}  // namespace

void InheritFromKinds(const Graph& base, std::string_view aliases, Graph& graph) {
  const NameResolver known(base), all(graph);
  const std::vector<Rule> rules = ParseRules(aliases);
  for (SceneId kind = 0; kind < graph.scenes.size(); ++kind) {
    if (known.FindExactScene(graph.scenes[kind].name)) continue;
    const std::optional<SceneId> found = FindBroader(known, rules, graph.scenes[kind].name);
    const auto broader = found ? all.FindExactScene(base.scenes[*found].name) : std::nullopt;
    if (!broader) continue;
    graph.scenes[kind].kind_of = graph.scenes[*broader].name;
    for (ObjectId object = 0; object < graph.objects.size(); ++object) {
      const float chance = graph.Chance(object, *broader);
      std::vector<StatedEdge>& stated = graph.objects[object].stated;
      if (chance < kLeastInherited || graph.objects[object].PercentIn(kind) > 0) continue;
      stated.insert(std::ranges::lower_bound(stated, kind, {}, &StatedEdge::scene),
                    {kind, static_cast<uint32_t>(std::lround(100 * chance))});
      graph.scenes[kind].is_stated = true;
    }
  }
}

}  // namespace placegraph
