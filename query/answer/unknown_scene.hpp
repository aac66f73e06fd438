#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "graph/scenes/graph.hpp"
#include "query/model/cue.hpp"
#include "query/model/fitted.hpp"

namespace placegraph {

// Open-set rejection: the scores say which scene fits best, and this says whether the place may be
// of a kind that the graph lacks. docs/model.md has the equations.
class UnknownScene {
 public:
  // The graph must outlive it.
  UnknownScene(const Graph& graph, const Fitted& fitted);

  // False if the graph has so many scenes that the odds are negligible without unknown names.
  bool IsSignificant(size_t unknown_names) const;

  // The odds of an unknown scene against `scene`.
  float Odds(std::span<const Cue> cues, size_t unknown_names, SceneId scene) const;

 private:
  // The evidence that one object gives for one scene.
  struct ObjectEvidence {
    ObjectId object = kNoObject;
    float log_ratio = 0;  // The log-likelihood ratio against an unknown scene.
    float distinctiveness = 0;
  };
  static constexpr ObjectId kNoObject = UINT32_MAX;
  struct SceneStats {
    float mean_objects = 0;     // In an image, on average.
    float novelty = 0;          // The expected share of objects that are new to the scene.
    float distinctiveness = 0;  // The expected sum over one image's objects.
    // An open-addressing hash table by object. A free slot has the values for unseen objects.
    std::vector<ObjectEvidence> table;

    size_t Slot(ObjectId object) const;
  };
  struct ObjectStats {
    float chances = 0;          // Summed over the scenes.
    float background_rate = 0;  // Its share of the objects in an unknown scene.
  };

  void Prepare() const;
  void AddOccurrence(ObjectId object, Occurrence occurrence) const;
  float Distinctiveness(float chance, ObjectId object) const;

  const Graph& graph_;
  Fitted fitted_;
  float prior_odds_;
  mutable std::once_flag is_prepared_;
  mutable std::vector<SceneStats> scenes_;
  mutable std::vector<ObjectStats> objects_;
};

}  // namespace placegraph
