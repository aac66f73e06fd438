#pragma once

#include <memory>
#include <mutex>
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
#include "query/answer/scene_families.hpp"
#include "query/answer/scorer.hpp"
#include "query/answer/unknown_scene.hpp"
#include "query/model/building_kinds.hpp"

namespace placegraph {

struct ClassifierOptions {
  Method method = Method::kLearned;
  std::string sensor;               // The name of one of the pack's or a preset, or empty.
  std::vector<std::string> labels;  // Or a custom sensor's labels.
  std::vector<std::string> scenes;  // Scenes and branches; empty for all.
  std::string aliases;              // Rules for the thesaurus, on top of the pack's.
  std::string building;             // Its kind. May be empty.
};

// Classifies a frame. It is immutable, so threads may share it.
class Classifier {
 public:
  Classifier(Pack pack, const ClassifierOptions& options);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  Answer Query(const Evidence& evidence, Detail detail) const;
  Answer Query(const Evidence& evidence, Detail detail, FrameScores& scored) const;

  // Scores a frame without ranking it. Only the possible scenes keep a probability; the rest of 1
  // is the chance of an unknown scene. `building` is what a stream has inferred, as Ratios() gives
  // it.
  void Weigh(const Evidence& evidence, FrameScores& scored, Answer& answer,
             std::span<const float> building = {}) const;

  // Then joins near-synonyms, and makes the winner's probability the chance that it is right.
  void Conclude(FrameScores& scored, const Answer& answer) const;

  // Whether a record of this id and scene was among those that the model was fitted on.
  bool WasFittedOn(const Observation& observation) const;

  const Graph& graph() const { return graph_; }
  const Fitted& fitted() const { return fitted_; }
  const NameResolver& resolver() const { return resolver_; }
  const Ranker& ranker() const { return ranker_; }
  const Scorer& scorer() const { return *scorer_; }
  const std::vector<TaughtLook>& taught() const { return taught_; }

  // Not if the user has named the building, or its scenes.
  bool may_infer_building() const {
    return !is_paper_ && named_ratios_.empty() && selection_.listed.empty();
  }
  const BuildingKinds& building_kinds() const { return Buildings().kinds; }

 private:
  struct BuildingPriors {
    BuildingKinds kinds;
    std::vector<float> usual_ratios;
  };

  // Made on first use, since most programs never give a look.
  const BuildingPriors& Buildings() const;
  void RestrictToPossible(FrameScores& scored) const;
  void DiscountForUnknownScene(FrameScores& scored, size_t unknown_names) const;
  void Explain(const FrameScores& scored, std::span<const SceneId> best, Answer& answer) const;

  Graph graph_;
  std::vector<uint32_t> fitted_on_;
  Fitted fitted_;
  NameResolver resolver_;
  Hierarchy hierarchy_;
  SceneSelection selection_;
  Ranker ranker_;
  UnknownScene unknown_scene_;
  bool is_paper_;
  bool has_sensor_;
  // Pairs of an unlisted scene and its listed synonym, such as corridor and hallway.
  std::vector<std::pair<SceneId, SceneId>> synonyms_;
  std::unique_ptr<Scorer> scorer_;
  LookEvidence looks_;
  std::vector<TaughtLook> taught_;
  mutable std::once_flag has_buildings_, has_families_;
  mutable std::unique_ptr<SceneFamilies> families_;
  mutable std::unique_ptr<BuildingPriors> buildings_;
  std::vector<float> named_ratios_;  // Of the building that the user has named.
};

// Throws kBadOption.
size_t RankingLength(Detail detail);

}  // namespace placegraph
