#pragma once

#include <optional>
#include <span>

#include "query/classifier.hpp"
#include "query/sign_watch.hpp"

namespace placegraph {

inline constexpr double kForgetAfterSeconds = 30;

// A forward filter over the classifier's verdicts on single frames; docs/model.md describes it.
// Everything is in seconds, so that it behaves alike at any frame rate. The classifier must outlive
// it.
class Tracking {
 public:
  Tracking(const Classifier& classifier, double frames_per_second);

  Answer Update(std::span<const Object> objects, std::optional<double> t, Detail detail);
  void Reset();

 private:
  double Advance(std::optional<double> t);
  void Drift(float seconds);
  void Observe(float seconds);
  void Announce(float seconds, Answer& answer);

  const Classifier& classifier_;
  double frame_seconds_;
  std::optional<double> last_time_;
  SignWatch signs_;
  Verdict verdict_;
  simd::Floats belief_;   // Empty until something has been seen.
  simd::Floats recent_;   // The frames' probabilities, smoothed.
  simd::Floats support_;  // The peaks of `recent_`, fading.
  SceneId current_ = 0;
  float held_seconds_ = 0;
  std::optional<SceneId> announced_;
};

}  // namespace placegraph
