#pragma once

#include <cstddef>
#include <vector>

#include "graph/scenes/graph.hpp"

namespace placegraph {

// An edge, with what the rest of the graph says about it. Its counts are 0 if it is only stated.
struct Link : Edge {
  ObjectId object = 0;
  double share = 0;      // C[o,s].
  double elsewhere = 0;  // The share of all other scenes' images that show the object.
  // P(object | a new image of the scene). With few images it stays near `elsewhere`.
  double chance = 0;
  double stated = 0;    // The share of the scene's images that a table gives it, or 0.
  double presence = 0;  // That, or the counted share if it is more.
};

// Every scene that has shown the object, by falling `chance`.
std::vector<Link> Where(const Graph& graph, ObjectId object);

struct SimilarScene {
  SceneId scene = 0;
  double similarity = 0;         // Above 0, and 1 for the same objects equally often.
  std::vector<ObjectId> shared;  // Up to three objects that add most to it.
};

// Each list has its best entry first.
struct Description {
  size_t objects = 0;         // The different objects seen in the scene.
  std::vector<Link> typical;  // In most of its images.
  std::vector<Link> telling;  // Common here, and at most half as common elsewhere.
  std::vector<SimilarScene> similar;
};

// `top` bounds each list.
Description Describe(const Graph& graph, SceneId scene, size_t top);

// A part of a graph. Its figures stay those of the whole.
struct Part {
  std::vector<SceneId> scenes;    // In order.
  std::vector<ObjectId> objects;  // In order: those of `links`.
  std::vector<Link> links;        // In order of scene, then object.
};

// The `scenes` (none: all), each with its `top` most distinctive objects (0: all).
Part Select(const Graph& graph, std::vector<SceneId> scenes = {}, size_t top = 0);

}  // namespace placegraph
