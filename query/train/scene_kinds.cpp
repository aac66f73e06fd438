#include "query/train/scene_kinds.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/name_resolver.hpp"

namespace placegraph {
namespace {

constexpr float kMinInherited = 0.05F;

std::optional<SceneId> FindByRule(const NameResolver& all, const NameResolver& base,
                                  std::span<const Rule> rules, std::string_view name) {
  for (const Rule& rule : rules) {
    if (rule.relation != '>' || std::ranges::count(rule.items, SceneKey(name), SceneKey) == 0)
      continue;
    // It may be a rule for objects, as "furniture > closet" is.
    if (base.FindScene(rule.head) || !all.FindObject(rule.head)) return base.Scene(rule.head);
  }
  return std::nullopt;
}

std::optional<SceneId> FindByName(const NameResolver& base, std::string_view name) {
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

// A "server farm" shares no object with a farm. With only new objects, the name is trusted.
bool HasCompatibleObjects(const NameResolver& all, const NameResolver& base, SceneId kind,
                          SceneId broader) {
  bool has_known = false;
  for (ObjectId object = 0; object < all.graph().objects.size(); ++object) {
    if (all.graph().Chance(object, kind) == 0 || all.IsBackground(object)) continue;
    if (all.graph().Chance(object, broader) > 0) return true;
    has_known = has_known || base.FindSpelling(all.graph().objects[object].name);
  }
  return !has_known;
}

}  // namespace

void InheritFromKinds(const Graph& base, std::string_view aliases, const Statements& statements,
                      Graph& graph) {
  const NameResolver known(base), all(graph, aliases);
  const std::vector<Rule> rules = ParseRules(aliases);
  std::set<std::pair<std::optional<SceneId>, std::optional<ObjectId>>> covered;
  for (const Statement& statement : statements)
    covered.emplace(all.FindExactScene(statement.scene), all.FindSame(statement.object));
  for (SceneId kind = 0; kind < graph.scenes.size(); ++kind) {
    const std::string& name = graph.scenes[kind].name;
    if (known.FindExactScene(name)) continue;
    const std::optional<SceneId> by_rule = FindByRule(all, known, rules, name);
    const std::optional<SceneId> found = by_rule ? by_rule : FindByName(known, name);
    const auto broader = found ? all.FindExactScene(base.scenes[*found].name) : std::nullopt;
    if (!broader || (!by_rule && !HasCompatibleObjects(all, known, kind, *broader))) continue;
    graph.scenes[kind].kind_of = graph.scenes[*broader].name;
    for (ObjectId object = 0; object < graph.objects.size(); ++object) {
      const float chance = graph.Chance(object, *broader);
      std::vector<StatedEdge>& stated = graph.objects[object].stated;
      if (chance < kMinInherited || covered.contains({kind, object})) continue;
      stated.insert(std::ranges::lower_bound(stated, kind, {}, &StatedEdge::scene),
                    {kind, static_cast<uint32_t>(std::lround(100 * chance))});
      graph.scenes[kind].is_stated = true;
    }
  }
}

}  // namespace placegraph
