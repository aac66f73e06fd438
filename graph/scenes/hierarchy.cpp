#include "graph/scenes/hierarchy.hpp"

#include <algorithm>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

std::string BranchKey(std::string_view name) {
  std::string key = SpellingKey(name.substr(0, name.find('(')));
  std::erase(key, ',');
  return key;
}

size_t AddBranch(std::vector<Branch>& branches, std::string_view name,
                 std::optional<size_t> parent) {
  const auto found = std::ranges::find_if(branches, [&](const Branch& branch) {
    return branch.name == name && branch.parent == parent;
  });
  if (found != branches.end()) return found - branches.begin();
  branches.push_back({std::string(name), parent});
  return branches.size() - 1;
}

// A scene with kinds is also a branch, which holds it and them.
void AddKinds(const Graph& graph, Hierarchy& hierarchy) {
  NameMap<SceneId> ids;
  std::vector<std::pair<SceneId, SceneId>> kinds;
  for (SceneId kind = 0; kind < graph.scenes.size(); ++kind) {
    if (graph.scenes[kind].kind_of.empty()) continue;
    for (SceneId id = 0; kinds.empty() && id < graph.scenes.size(); ++id)
      ids[SceneKey(graph.scenes[id].name)] = id;
    if (const SceneId* broader = Find(ids, SceneKey(graph.scenes[kind].kind_of)))
      kinds.emplace_back(kind, *broader);
  }
  // A kind of a kind comes after it.
  const auto depth = [&](const std::pair<SceneId, SceneId>& link) {
    constexpr int kDeepest = 8;
    int steps = 0;
    for (const SceneId* id = &link.second; id && steps < kDeepest; ++steps)
      id = Find(ids, SceneKey(graph.scenes[*id].kind_of));
    return steps;
  };
  std::ranges::stable_sort(kinds, {}, depth);
  for (const auto& [kind, broader] : kinds) {
    std::vector<size_t> path = hierarchy.path[broader];
    path.push_back(AddBranch(hierarchy.branches, graph.scenes[broader].name,
                             path.empty() ? std::nullopt : std::optional(path.back())));
    if (hierarchy.branches[path.back()].scenes.empty())
      hierarchy.branches[path.back()].scenes.push_back(broader);
    for (Branch& branch : hierarchy.branches) {
      if (!std::ranges::binary_search(branch.scenes, broader)) continue;
      const auto place = std::ranges::lower_bound(branch.scenes, kind);
      if (place == branch.scenes.end() || *place != kind) branch.scenes.insert(place, kind);
    }
    hierarchy.path[kind] = std::move(path);
  }
}

}  // namespace

Hierarchy::Hierarchy(const Graph& graph) : path(graph.scenes.size()) {
  // Each rule is `top level: second level > scene | scene`.
  NameMap<std::vector<size_t>> branches_of_key;
  const std::string table = std::string(embedded::Vocabulary("levels_sun.txt"))
                                .append(embedded::Vocabulary("levels_added.txt"));
  for (const Rule& rule : ParseRules(table)) {
    const std::vector<std::string_view> levels = Split(rule.head, ':');
    const size_t branch = AddBranch(branches, levels[1], AddBranch(branches, levels[0], {}));
    for (const std::string_view scene : rule.items)
      branches_of_key[SceneKey(scene)].push_back(branch);
  }
  for (SceneId scene = 0; scene < graph.scenes.size(); ++scene) {
    const std::string& name = graph.scenes[scene].name;
    const auto* above = placegraph::Find(branches_of_key, SceneKey(name));
    if (!above) {
      for (const std::string& key : OtherSceneKeys(name)) {
        if (!above) above = placegraph::Find(branches_of_key, key);
      }
    }
    if (!above) continue;
    path[scene] = {branches[above->front()].parent.value(), above->front()};
    for (const size_t branch : *above) {
      for (const size_t level : {branch, branches[branch].parent.value()}) {
        std::vector<SceneId>& members = branches[level].scenes;
        if (members.empty() || members.back() != scene) members.push_back(scene);
      }
    }
  }
  AddKinds(graph, *this);
}

std::vector<size_t> Hierarchy::Find(std::string_view name) const {
  // "indoor/transportation" picks one of two branches of that name.
  if (const size_t slash = name.find_first_of("/>:"); slash != std::string_view::npos) {
    const std::vector<size_t> tops = Find(name.substr(0, slash));
    if (!tops.empty()) {
      std::vector<size_t> below = Find(name.substr(slash + 1));
      std::erase_if(below,
                    [&](size_t i) { return std::ranges::count(tops, branches[i].parent) == 0; });
      return below;
    }
  }
  std::string key = BranchKey(name);
  if (key == "indoors" || key == "outdoors") key.pop_back();
  std::vector<size_t> found;
  for (size_t i = 0; i < branches.size(); ++i) {
    const std::string branch = BranchKey(branches[i].name);
    if (branch == key || (key == "outdoor" && branch.starts_with(key))) found.push_back(i);
  }
  return found;
}

std::vector<std::string> OtherSceneKeys(std::string_view name) {
  static const NameMap<std::vector<std::string>> kGroups = [] {
    NameMap<std::vector<std::string>> groups;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("scene_aliases.txt"))) {
      std::vector<std::string> keys = {SceneKey(rule.head)};
      for (const std::string_view alias : rule.items) keys.push_back(SceneKey(alias));
      for (const std::string& key : keys) groups[key] = keys;
    }
    return groups;
  }();
  const std::string key = SceneKey(name);
  const auto* group = Find(kGroups, key);
  std::vector<std::string> keys = group ? *group : std::vector<std::string>();
  keys.push_back(key + "indoor");
  return keys;
}

}  // namespace placegraph
