#pragma once

#include <optional>

#include "query/answer/classifier.hpp"

namespace placegraph {

// A forward filter over the scores of single frames; docs/model.md describes it. Everything is in
// seconds, so that it behaves alike at any frame rate. The classifier must outlive it.
class PlaceFilter {
 public:
  // A place is announced `delay` seconds later than it could be.
  PlaceFilter(const Classifier& classifier, float delay)
      : classifier_(&classifier), delay_(delay) {}

  // Sets the answer's place, `elapsed` seconds after the last frame. Returns whether that place has
  // just been entered.
  bool Update(const FrameScores& scored, float elapsed, size_t top, Answer& answer);

 private:
  void Initialise(const FrameScores& scored);
  void Step(const FrameScores& scored, float elapsed);
  void Predict(float seconds);
  void Observe(const FrameScores& scored, float elapsed);
  bool HasEntered(float seconds, float in_view, const Answer& answer);

  const Classifier* classifier_;
  float delay_;
  simd::Floats weights_;  // Scratch space for a frame's likelihoods.
  simd::Floats belief_;   // Empty until something has been seen.
  simd::Floats recent_;   // The frames' probabilities, smoothed.
  simd::Floats support_;  // The peaks of `recent_`, fading.
  simd::Floats chances_;  // The probabilities that are reported.
  SceneId current_ = 0;
  float leading_seconds_ = 0;  // Since `current_` took the lead.
  float visible_seconds_ = 0;  // The latest part of that with it in view.
  float unseen_seconds_ = 0;
  std::optional<SceneId> announced_;
};

}  // namespace placegraph
