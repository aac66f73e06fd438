#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace placegraph {

using SceneId = uint32_t;
using ObjectId = uint32_t;

struct SceneNode {
  std::string name;
  uint64_t images = 0;  // A[s], at least 1.

  bool operator==(const SceneNode&) const = default;
};

// One object in one scene.
struct Edge {
  SceneId scene = 0;
  uint64_t instances = 0;  // B[o,s], at least 1.
  uint64_t images = 0;     // The scene's images that show the object: 1 to A[s].

  bool operator==(const Edge&) const = default;
};

struct ObjectNode {
  std::string name;
  std::vector<Edge> edges;             // In order of scene.
  std::vector<std::string> spellings;  // The other names under which it was ingested.

  uint64_t Images() const;

  bool operator==(const ObjectNode&) const = default;
};

// The bipartite scene-object graph. Scenes and objects are in order of name, and an id is an index.
struct Graph {
  std::vector<SceneNode> scenes;
  std::vector<ObjectNode> objects;

  uint64_t Images() const;
  size_t Edges() const;

  // B'[o,s]: instances per image.
  double PerImage(const Edge& edge) const {
    return static_cast<double>(edge.instances) / static_cast<double>(scenes[edge.scene].images);
  }

  // The share of the scene's images that show the object.
  double Presence(const Edge& edge) const {
    return static_cast<double>(edge.images) / static_cast<double>(scenes[edge.scene].images);
  }

  // C[o,s] for each of the object's edges. They sum to 1.
  std::vector<double> Shares(ObjectId object) const;

  bool operator==(const Graph&) const = default;
};

}  // namespace placegraph
