#pragma once

#include <string>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"

namespace placegraph {

// The scenes that some names stand for, each once and in order.
struct SceneSelection {
  std::vector<SceneId> all;
  std::vector<SceneId> listed;  // Those named themselves, not through a branch.
};

// A scene and its kinds, or a branch's scenes; nothing if the graph has neither.
SceneSelection FindScenes(const NameResolver& resolver, const Hierarchy& hierarchy,
                          std::string_view name);

// Each list holds scenes and branches, separated by commas. Throws kNotFound, with suggestions.
SceneSelection SelectScenes(const NameResolver& resolver, const Hierarchy& hierarchy,
                            const std::vector<std::string>& lists);

}  // namespace placegraph
