#pragma once

#include <span>
#include <vector>

#include "query/answer/scorer.hpp"
#include "query/answer/sign_evidence.hpp"
#include "query/model/fitted.hpp"
#include "query/model/model.hpp"

namespace placegraph {

// Scores by a fitted model; they are calibrated log-probabilities, up to a constant.
class LearnedScorer : public Scorer {
 public:
  // `listed` are the scenes that the user says are here. Each gets about the commonest one's prior.
  LearnedScorer(Model model, SignEvidence signs, SensorId sensor, std::span<const SceneId> listed,
                const Fitted& fitted, bool is_coco);

  // For a sensor that the model was not fitted for: a label that it did not report counts a little
  // against the scenes that usually have it.
  void CountAbsences(const Graph& graph, const Sensor& custom);

  void Score(FrameScores& scored) const override;
  double Contribution(const FrameScores& scored, size_t cue, SceneId scene) const override;
  double ContributionOfPlates(const FrameScores& scored, SceneId scene) const override;
  std::span<const float> prior() const override { return prior_; }

 private:
  float Sharpness(const FrameScores& scored) const;
  float WeightOfObjects(const FrameScores& scored) const;
  void AddLook(FrameScores& scored) const;
  void AddSigns(FrameScores& scored) const;

  Model model_;
  SignEvidence signs_;
  size_t sensor_;
  float objects_beside_look_, prior_beside_look_;
  std::vector<float> prior_;
  simd::Floats shift_;                             // Added to the network's scores.
  std::vector<std::vector<simd::Term>> presence_;  // For each label, undoes its absence.
};

}  // namespace placegraph
