#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "graph/scenes/graph.hpp"
#include "query/model/cue.hpp"
#include "query/model/fitted.hpp"

namespace placegraph {

// The scores only say which of the graph's scenes fits best. This says whether it fits at all, or
// the place is of a kind that the graph was never taught. docs/model.md has the equations.
class UnknownScene {
 public:
  // The graph must outlive it.
  UnknownScene(const Graph& graph, const Fitted& fitted);

  // False for a graph of so many scenes that only unknown names could give the odds any weight.
  bool Matters(size_t unknown_names) const;

  // The odds that the objects were seen somewhere else, against `scene`.
  float Odds(std::span<const Cue> cues, size_t unknown_names, SceneId scene) const;

 private:
  // What the sight of an object tells of a scene.
  struct Sighting {
    ObjectId object = kNoObject;
    float fit = 0;  // How much likelier it is there than in an unknown place, as a logarithm.
    float distinctiveness = 0;
  };
  static constexpr ObjectId kNoObject = UINT32_MAX;
  struct SceneFacts {
    float things = 0;   // In an image, on average.
    float novelty = 0;  // The share of the next image's things that the scene has never shown.
    float distinctiveness = 0;  // What an image's things are expected to tell for it.
    // A hash table by object, with open addressing. A free slot stands for what was never seen.
    std::vector<Sighting> sightings;

    size_t Slot(ObjectId object) const;
  };
  struct ObjectFacts {
    float chances = 0;          // Summed over the scenes.
    float background_rate = 0;  // Its share of the things in an unknown place.
  };

  void Prepare() const;
  void AddSighting(ObjectId object, Occurrence occurrence) const;
  float Distinctiveness(float chance, ObjectId object) const;

  const Graph& graph_;
  Fitted fitted_;
  float prior_odds_;
  mutable std::once_flag is_prepared_;
  mutable std::vector<SceneFacts> scenes_;
  mutable std::vector<ObjectFacts> objects_;
};

}  // namespace placegraph
