#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph/hierarchy.hpp"
#include "graph/pack.hpp"
#include "graph/vocabulary.hpp"
#include "placegraph/answer.hpp"
#include "query/scorer.hpp"

namespace placegraph {

// Of the answers with this confidence or more, nine in ten are right. Answers from a whole
// inventory are mostly far above the bar, so theirs can be lower.
inline constexpr double kConfident = 0.8;
inline constexpr double kConfidentOfInventory = 0.7;

struct ClassifierOptions {
  Method method = Method::kLearned;
  std::string sensor;               // A preset's name, or empty.
  std::vector<std::string> labels;  // Or a custom sensor's labels.
  std::vector<std::string> scenes;  // Scenes and branches; empty for all.
  std::string aliases;              // Rules for the lexicon, on top of the pack's.
};

// Names the place. It never changes once made, so threads may share it.
class Classifier {
 public:
  Classifier(Pack pack, const ClassifierOptions& options);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  Answer Query(std::span<const Object> objects, Detail detail) const;

  // Query in two steps, for a tracker to put its belief between them. Weigh() returns false if no
  // object is known, and leaves in the verdict the probabilities of the possible scenes only; what
  // they lack of 1 is the chance of being somewhere else.
  bool Weigh(std::span<const Object> objects, Verdict& verdict, Answer& answer) const;
  void Rank(const Verdict& verdict, Detail detail, Answer& answer) const;

  const Graph& graph() const { return graph_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const std::vector<SceneId>& possible() const { return possible_; }
  const simd::Floats& is_possible() const { return is_possible_; }
  const Scorer& scorer() const { return *scorer_; }

 private:
  void Explain(const Verdict& verdict, std::span<const SceneId> best, Answer& answer) const;

  Graph graph_;
  Vocabulary vocabulary_;
  Hierarchy hierarchy_;
  bool exact_names_;
  bool has_sensor_;
  std::vector<SceneId> possible_;
  // An unlisted scene, and the listed one that is another name for it: corridor and hallway.
  std::vector<std::pair<SceneId, SceneId>> synonyms_;
  simd::Floats is_possible_;            // 1 or 0 for each scene.
  std::vector<simd::Floats> is_under_;  // The same for each branch.
  std::unique_ptr<Scorer> scorer_;
};

}  // namespace placegraph
