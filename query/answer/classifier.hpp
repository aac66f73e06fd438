#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph/scenes/evidence.hpp"
#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "graph/scenes/pack.hpp"
#include "graph/scenes/scene_selection.hpp"
#include "placegraph/answer.hpp"
#include "query/answer/look_evidence.hpp"
#include "query/answer/ranking.hpp"
#include "query/answer/scorer.hpp"
#include "query/answer/unknown_scene.hpp"

namespace placegraph {

struct ClassifierOptions {
  Method method = Method::kLearned;
  std::string sensor;               // The name of one of the pack's or a preset, or empty.
  std::vector<std::string> labels;  // Or a custom sensor's labels.
  std::vector<std::string> scenes;  // Scenes and branches; empty for all.
  std::string aliases;              // Rules for the thesaurus, on top of the pack's.
};

// Names the place. It never changes once made, so threads may share it.
class Classifier {
 public:
  Classifier(Pack pack, const ClassifierOptions& options);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  Answer Query(const Evidence& evidence, Detail detail) const;
  Answer Query(const Evidence& evidence, Detail detail, FrameScores& scored) const;

  // The first step of a query, which a stream also takes. Leaves in the verdict the probabilities
  // of the possible scenes only; what they lack of 1 is the chance of being somewhere else.
  void Weigh(const Evidence& evidence, FrameScores& scored, Answer& answer) const;

  // Whether a record of this id and scene was among those that the model was fitted on.
  bool WasFittedOn(const Observation& observation) const;

  const Graph& graph() const { return graph_; }
  const Fitted& fitted() const { return fitted_; }
  const NameResolver& resolver() const { return resolver_; }
  const Ranker& ranker() const { return ranker_; }
  const Scorer& scorer() const { return *scorer_; }

 private:
  void Narrow(FrameScores& scored) const;
  void AllowForElsewhere(FrameScores& scored, size_t unknown_names) const;
  void Explain(const FrameScores& scored, std::span<const SceneId> best, Answer& answer) const;

  Graph graph_;
  std::vector<uint32_t> fitted_on_;
  Fitted fitted_;
  NameResolver resolver_;
  Hierarchy hierarchy_;
  SceneSelection selection_;
  Ranker ranker_;
  LookEvidence looks_;
  UnknownScene unknown_scene_;
  bool is_paper_;
  bool has_sensor_;
  // An unlisted scene, and the listed one that is another name for it: corridor and hallway.
  std::vector<std::pair<SceneId, SceneId>> synonyms_;
  std::unique_ptr<Scorer> scorer_;
};

// The length of the ranking. Throws kBadOption.
size_t Places(Detail detail);

}  // namespace placegraph
