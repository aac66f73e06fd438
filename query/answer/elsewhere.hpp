#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "graph/scenes/graph.hpp"
#include "query/model/cue.hpp"

namespace placegraph {

// The scores only say which of the graph's scenes fits best. This says whether it fits at all, or
// the place is of a kind that the graph was never taught. docs/model.md has the equations.
class Elsewhere {
 public:
  // The graph must outlive it.
  explicit Elsewhere(const Graph& graph);

  // False for a graph of so many scenes that only unknown names could give the odds any weight.
  bool Matters(size_t unknown_names) const;

  // The odds that the objects were seen somewhere else, against `scene`.
  float Odds(std::span<const Cue> cues, size_t unknown_names, SceneId scene) const;

 private:
  struct SceneFacts {
    float things = 0;   // In an image, on average.
    float novelty = 0;  // The share of the next image's things that the scene has never shown.
    float telling = 0;  // What an image's things are expected to tell for it.
  };
  struct ObjectFacts {
    float chances = 0;  // Summed over the scenes.
    float abroad = 0;   // Its share of the things in an unknown place.
  };

  void Prepare() const;
  float Telling(float chance, ObjectId object) const;

  const Graph& graph_;
  float prior_odds_;
  mutable std::once_flag is_prepared_;
  mutable std::vector<SceneFacts> scenes_;
  mutable std::vector<ObjectFacts> objects_;
};

}  // namespace placegraph
