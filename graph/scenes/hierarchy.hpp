#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/graph.hpp"

namespace placegraph {

// A node of SUN's two levels above the scenes, such as "indoor" or "home or hotel"; or a scene that
// has kinds.
struct Branch {
  std::string name;
  std::optional<size_t> parent;  // An index into Hierarchy::branches.
  std::vector<SceneId> scenes;   // In order. SUN puts some scenes under several branches.
};

// The branches above a graph's scenes. A scene that SUN does not name is under none.
struct Hierarchy {
  explicit Hierarchy(const Graph& graph);

  // The branch with this name in any spelling. "outdoor" is two branches.
  std::vector<size_t> Find(std::string_view name) const;

  std::vector<Branch> branches;
  std::vector<std::vector<size_t>> path;  // For each scene, its main branches from the top down.
};

// The SceneKeys of other names for the scene: "restroom/indoor" for "restroom" or "wc".
std::vector<std::string> OtherSceneKeys(std::string_view name);

}  // namespace placegraph
