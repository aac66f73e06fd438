#include "graph/scenes/scene_selection.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph {
namespace {

// As many as the longest branch's name has.
constexpr size_t kMaxCommaPieces = 5;

void AddUnique(std::vector<SceneId>& scenes, const std::vector<SceneId>& more) {
  scenes.insert(scenes.end(), more.begin(), more.end());
  std::ranges::sort(scenes);
  scenes.erase(std::unique(scenes.begin(), scenes.end()), scenes.end());
}

[[noreturn]] void FailToFind(const Graph& graph, const Hierarchy& hierarchy,
                             std::string_view name) {
  std::vector<std::string_view> names = NameViews(graph.scenes);
  for (const Branch& branch : hierarchy.branches) {
    if (!branch.scenes.empty()) names.emplace_back(branch.name);
  }
  Fail(kNotFound, "the graph has no scene or branch \"{}\"{}", name,
       DidYouMean(Suggest(name, names)));
}

}  // namespace

SceneSelection FindScenes(const NameResolver& resolver, const Hierarchy& hierarchy,
                          std::string_view name) {
  SceneSelection found;
  if (const auto scene = resolver.FindScene(name)) {
    const auto with_kinds =
        std::ranges::find(hierarchy.branches, resolver.graph().scenes[*scene].name, &Branch::name);
    found.all = with_kinds == hierarchy.branches.end() ? std::vector{*scene} : with_kinds->scenes;
    return {found.all, found.all};
  }
  for (const size_t branch : hierarchy.Find(name))
    AddUnique(found.all, hierarchy.branches[branch].scenes);
  return found;
}

SceneSelection SelectScenes(const NameResolver& resolver, const Hierarchy& hierarchy,
                            const std::vector<std::string>& lists) {
  SceneSelection selection;
  for (const std::string& list : lists) {
    const std::vector<std::string_view> pieces = Split(list, ',');
    if (pieces.empty()) Fail(kBadOption, "the list of scenes is empty");
    // Some names have commas in them ("outdoor, man-made"), so the longest match is taken.
    for (size_t first = 0; first < pieces.size();) {
      SceneSelection found;
      size_t end = std::min(pieces.size(), first + kMaxCommaPieces) + 1;
      while (found.all.empty()) {
        if (--end == first) FailToFind(resolver.graph(), hierarchy, pieces[first]);
        found = FindScenes(resolver, hierarchy, {pieces[first].begin(), pieces[end - 1].end()});
      }
      AddUnique(selection.all, found.all);
      AddUnique(selection.listed, found.listed);
      first = end;
    }
  }
  return selection;
}

}  // namespace placegraph
