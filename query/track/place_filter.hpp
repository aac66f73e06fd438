#pragma once

#include <optional>

#include "query/answer/classifier.hpp"
#include "query/track/sign_watch.hpp"
#include "query/track/stream_clock.hpp"

namespace placegraph {

// A forward filter over the classifier's verdicts on single frames; docs/model.md describes it.
// Everything is in seconds, so that it behaves alike at any frame rate. The classifier must outlive
// it.
class PlaceFilter {
 public:
  PlaceFilter(const Classifier& classifier, double frames_per_second);

  Answer Update(const Evidence& evidence, std::optional<double> t, Detail detail);
  void Reset();

 private:
  // All that is remembered of the frames so far.
  struct Memory {
    SignWatch signs;
    simd::Floats belief;                // Empty until something has been seen.
    simd::Floats recent;                // The frames' probabilities, smoothed.
    simd::Floats support;               // The peaks of `recent`, fading.
    Grounds grounds = Grounds::kShaky;  // Of the last frame that had firm ones.
    SceneId current = 0;
    float led_seconds = 0;   // Since `current` took the lead.
    float held_seconds = 0;  // Of those, the latest run with it in view.
    float unshown_seconds = 0;
    std::optional<SceneId> announced;
  };

  double Advance(std::optional<double> t);
  void Begin();
  void Follow(float elapsed, bool seen);
  void Drift(float seconds);
  void Observe(float elapsed);
  void Announce(float seconds, float in_view, Answer& answer);

  const Classifier& classifier_;
  StreamClock clock_;
  Verdict verdict_;
  simd::Floats chances_;
  Memory memory_;
  Memory before_break_;  // In case the break in the stamps turns out to be one stray frame.
};

}  // namespace placegraph
