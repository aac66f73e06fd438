#pragma once

#include <optional>

#include "engine/baselines/learning/svm.hpp"
#include "engine/baselines/subway/hmm.hpp"
#include "graph/base/progress.hpp"

namespace placegraph::signs::subway {

// A 24×24 shape to learn from. Classes are numbered from 0, and the last one is noise.
struct Example {
  cv::Mat1b shape;
  uint32_t label = 0;
  uint32_t group = 0;
};

// The two classifiers' outputs for one shape.
struct ShapeScores {
  std::vector<double> probabilities;  // The SVM's, for each class and noise.
  std::vector<double> log_ratios;     // Of each class's HMM to that of noise, per symbol.
};

enum class DecisionRule { kSvm, kHmm, kHybrid };

// The choices that the paper leaves open. engine/baselines/README.md says how they were made.
struct RecogniserSettings {
  int states = 24;
  int iterations = 15;
  double rejected_share = 0.05;        // Of each class's examples, by verification.
  double min_noise_probability = 0.4;  // Below this, the hybrid asks the HMMs instead.
};

// Classifies a normalised shape with an SVM and an HMM for each class.
class Recogniser {
 public:
  // Each of the `classes`, noise included, needs an example.
  Recogniser(std::span<const Example> examples, size_t classes, const RecogniserSettings& settings,
             const Progress& progress);
  Recogniser(ByteReader& in, size_t classes, uint32_t version);
  void Write(ByteWriter& out) const;

  ShapeScores Score(const cv::Mat1b& shape) const;

  // The class, which may be noise().
  size_t Decide(const ShapeScores& scores, DecisionRule rule, bool verify) const;

  size_t noise() const { return hmms_.size(); }

 private:
  Svm svm_;
  float min_noise_probability_;
  // Clutter is often as likely as a glyph to an HMM, but seldom likelier than to one of clutter.
  // Version 1 has none.
  std::optional<Hmm> noise_hmm_;
  std::vector<Hmm> hmms_;
  std::vector<float> min_log_ratios_;
};

}  // namespace placegraph::signs::subway
