#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace placegraph {

using SceneId = uint32_t;
using ObjectId = uint32_t;

// A table's entry for a scene counts as this many images.
inline constexpr uint64_t kImagesPerTable = 20;

struct SceneNode {
  std::string name;
  uint64_t images = 0;     // A[s]. It is 0 only for a scene that is stated.
  bool is_stated = false;  // A table says what is found there.
  std::string kind_of;     // The name of the scene that it is a kind of, if any.

  uint64_t EffectiveImages() const { return images + (is_stated ? kImagesPerTable : 0); }

  bool operator==(const SceneNode&) const = default;
};

// One object in one scene, as counted.
struct Edge {
  SceneId scene = 0;
  uint64_t instances = 0;  // B[o,s], at least 1.
  uint64_t images = 0;     // The scene's images that show the object: 1 to A[s].

  bool operator==(const Edge&) const = default;
};

// How often a table says that an object is found in a scene.
struct StatedEdge {
  SceneId scene = 0;
  uint32_t percent = 0;  // 1 to 100.

  bool operator==(const StatedEdge&) const = default;
};

// How often an object is in a scene, by the counts and the tables together.
struct Occurrence {
  SceneId scene = 0;
  float chance = 0;
};

struct ObjectNode {
  std::string name;
  std::vector<Edge> edges;             // In order of scene.
  std::vector<std::string> spellings;  // The other names under which it was ingested.
  std::vector<StatedEdge> stated;      // In order of scene.

  uint64_t Images() const;
  uint32_t PercentIn(SceneId scene) const;  // As stated, or 0.

  bool operator==(const ObjectNode&) const = default;
};

// The bipartite scene-object graph. Scenes and objects are in order of name, and an id is an index.
struct Graph {
  std::vector<SceneNode> scenes;
  std::vector<ObjectNode> objects;

  uint64_t Images() const;
  uint64_t EffectiveImages() const;
  size_t Edges() const;  // The counted ones.
  size_t StatedEdges() const;

  // B'[o,s]: instances per image.
  double PerImage(const Edge& edge) const { return DivideByImages(edge.instances, edge.scene); }

  // The share of the scene's images that show the object.
  double Presence(const Edge& edge) const { return DivideByImages(edge.images, edge.scene); }

  // For each scene with a counted or stated edge, in order. The higher chance is used, since
  // annotators omit objects or name them more broadly.
  std::vector<Occurrence> Occurrences(ObjectId object) const;
  float Chance(ObjectId object, SceneId scene) const;  // One of those, or 0.

  // C[o,s] for each of the object's edges. They sum to 1.
  std::vector<double> Shares(ObjectId object) const;

  double DivideByImages(uint64_t count, SceneId scene) const {
    return count == 0 ? 0 : static_cast<double>(count) / static_cast<double>(scenes[scene].images);
  }

  bool operator==(const Graph&) const = default;
};

}  // namespace placegraph
