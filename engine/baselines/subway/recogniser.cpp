#include "engine/baselines/subway/recogniser.hpp"

#include <algorithm>

#include "engine/baselines/subway/gradients.hpp"

namespace placegraph::signs::subway {
namespace {

Svm TrainSvm(std::span<const Example> examples, size_t classes, const Progress& progress) {
  if (progress) progress("Training the SVM", 0, 0);
  cv::Mat1f features(static_cast<int>(examples.size()), static_cast<int>(kGradientWidth));
  std::vector<uint32_t> labels;
  std::vector<uint32_t> groups;
  for (int row = 0; const Example& example : examples) {
    std::ranges::copy(GradientFeatures(example.shape), features[row++]);
    labels.push_back(example.label);
    groups.push_back(example.group);
  }
  return Svm(Samples(features, std::move(labels), std::move(groups), classes));
}

// Per symbol, the stop included, so that one threshold serves short and long skeletons.
double MeanLogLikelihood(const Hmm& hmm, const Symbols& sequence) {
  return hmm.LogLikelihood(sequence) / static_cast<double>(sequence.size() + 1);
}

Hmm TrainHmm(std::span<const Symbols> sequences, const RecogniserSettings& settings) {
  Hmm hmm = Hmm::Initial(sequences, settings.states);
  for (int i = 0; i < settings.iterations; ++i) hmm = hmm.Reestimated(sequences);
  return hmm;
}

// Each half is scored by an HMM of the other. An HMM scores its own examples too well, so a
// threshold from those would refuse most new glyphs of a small class.
float VerificationThreshold(std::span<const Symbols> sequences, const Hmm& noise,
                            const RecogniserSettings& settings) {
  const std::span<const Symbols> halves[] = {sequences.first(sequences.size() / 2),
                                             sequences.subspan(sequences.size() / 2)};
  std::vector<double> scores;
  for (const int half : {0, 1}) {
    const Hmm hmm = TrainHmm(halves[1 - half], settings);
    for (const Symbols& sequence : halves[half])
      scores.push_back(MeanLogLikelihood(hmm, sequence) - MeanLogLikelihood(noise, sequence));
  }
  std::ranges::sort(scores);
  const double rejected = settings.rejected_share * static_cast<double>(scores.size());
  return static_cast<float>(scores[static_cast<size_t>(rejected)]);
}

std::vector<Symbols> SequencesOf(std::span<const Example> examples, size_t label) {
  std::vector<Symbols> sequences;
  for (const Example& example : examples) {
    if (example.label == label) sequences.push_back(Trace(Thin(example.shape)));
  }
  return sequences;
}

size_t ArgMax(const std::vector<double>& values) {
  return std::ranges::max_element(values) - values.begin();
}

}  // namespace

Recogniser::Recogniser(std::span<const Example> examples, size_t classes,
                       const RecogniserSettings& settings, const Progress& progress)
    : svm_(TrainSvm(examples, classes, progress)),
      min_noise_probability_(static_cast<float>(settings.min_noise_probability)),
      noise_hmm_(TrainHmm(SequencesOf(examples, classes - 1), settings)) {
  for (size_t label = 0; label + 1 < classes; ++label) {
    if (progress) progress("Training the HMMs", label, classes - 1);
    const std::vector<Symbols> sequences = SequencesOf(examples, label);
    hmms_.push_back(TrainHmm(sequences, settings));
    min_log_ratios_.push_back(VerificationThreshold(sequences, *noise_hmm_, settings));
  }
}

Recogniser::Recogniser(ByteReader& in, size_t classes, uint32_t version)
    : svm_(in, classes, kGradientWidth), min_noise_probability_(in.Fixed<float>()) {
  for (size_t label = 0; label + 1 < classes; ++label) {
    hmms_.push_back(Hmm::Read(in));
    min_log_ratios_.push_back(in.Fixed<float>());
  }
  if (version >= 2) noise_hmm_ = Hmm::Read(in);
}

void Recogniser::Write(ByteWriter& out) const {
  svm_.Write(out);
  out.Fixed(min_noise_probability_);
  for (size_t label = 0; label < hmms_.size(); ++label) {
    hmms_[label].Write(out);
    out.Fixed(min_log_ratios_[label]);
  }
  if (noise_hmm_) noise_hmm_->Write(out);
}

ShapeScores Recogniser::Score(const cv::Mat1b& shape) const {
  ShapeScores scores = {svm_.Probabilities(GradientFeatures(shape))};
  const Symbols sequence = Trace(Thin(shape));
  const double as_noise = noise_hmm_ ? MeanLogLikelihood(*noise_hmm_, sequence) : 0;
  for (const Hmm& hmm : hmms_)
    scores.log_ratios.push_back(MeanLogLikelihood(hmm, sequence) - as_noise);
  return scores;
}

size_t Recogniser::Decide(const ShapeScores& scores, DecisionRule rule, bool verify) const {
  size_t label = ArgMax(scores.probabilities);
  const bool is_unsure_noise =
      label == noise() && scores.probabilities[label] < min_noise_probability_;
  if (rule == DecisionRule::kHmm || (rule == DecisionRule::kHybrid && is_unsure_noise)) {
    label = ArgMax(scores.log_ratios);
  }
  if (!verify || label == noise()) return label;
  return scores.log_ratios[label] >= min_log_ratios_[label] ? label : noise();
}

}  // namespace placegraph::signs::subway
