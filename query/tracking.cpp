#include "query/tracking.hpp"

#include <algorithm>
#include <cmath>

#include "graph/fail.hpp"

namespace placegraph {
namespace {

// How long a stay in one place is expected to last.
constexpr float kStaySeconds = 300;
// Neighbouring frames repeat each other, so a second of them counts as at most this many
// observations.
constexpr float kObservationsPerSecond = 6;
// One frame counts no more than this against a scene, in log-probability, however slow the camera.
constexpr float kMostAgainst = 6;
// A frame says nothing against the scenes that explain it nearly as well as the best one does.
constexpr float kTolerance = 1.5F;
// The label changes only for this lead, so that it does not flicker between two.
constexpr float kLeadToChange = 4;

// The stamps of two cameras may cross by this much.
constexpr double kJitterSeconds = 0.1;
// What a doubtful frame can give a scene: too little to announce it.
constexpr float kMostFromDoubt = 0.45F;
// Below this confidence the place is lost, and will be announced again.
constexpr float kLostBelow = 0.1F;
// A frame stands for the time since the last one, but for no more than this.
constexpr float kLongestFrameSeconds = 0.5F;
constexpr float kSupportHalfLifeSeconds = 12;
constexpr float kSmoothingSeconds = 0.4F;
// A place is announced once it has been likelier than not for this long.
constexpr float kSettleSeconds = 0.9F;

void Normalise(simd::Floats& values) {
  simd::Lanes sum = {};
  for (size_t i = 0; i < values.size(); i += simd::kLanes) sum += simd::At(values.data(), i);
  simd::Scale(values.data(), 1 / simd::Sum(sum), values.size());
}

}  // namespace

Tracking::Tracking(const Classifier& classifier, double frames_per_second)
    : classifier_(classifier), frame_seconds_(1 / frames_per_second) {
  if (!(frames_per_second >= 0.1 && frames_per_second <= 1000)) {
    Fail(kBadOption, "the frame rate must be from 0.1 to 1000 a second");
  }
}

void Tracking::Reset() {
  last_time_.reset();
  signs_ = {};
  belief_.clear();
  held_seconds_ = 0;
  announced_.reset();
}

// Returns the seconds since the last frame.
double Tracking::Advance(std::optional<double> t) {
  double seconds = t && last_time_ ? *t - *last_time_ : frame_seconds_;
  if (seconds < -kJitterSeconds || seconds > kForgetAfterSeconds) Reset();
  // Frames with one stamp still count, since some clocks tick slower than their camera.
  if (!last_time_ || seconds <= 0) seconds = frame_seconds_;
  if (t) last_time_ = std::max(*t, last_time_.value_or(*t));
  return seconds;
}

void Tracking::Drift(float seconds) {
  const size_t width = belief_.size();
  const float moved = -std::expm1(-seconds / kStaySeconds);
  simd::Scale(belief_.data(), 1 - moved, width);
  simd::AddScaled(belief_.data(), moved / static_cast<float>(classifier_.possible().size()),
                  classifier_.is_possible().data(), width);
  const float fading = std::exp2(-seconds / kSupportHalfLifeSeconds);
  for (simd::Floats* values : {&recent_, &support_}) {
    // The floor keeps subnormal numbers, which are slow, out of a long wait.
    for (size_t i = 0; i < width; i += simd::kLanes) {
      const simd::Lanes faded = fading * simd::At(values->data(), i);
      simd::At(values->data(), i) = faded > 1e-12F ? faded : simd::Lanes{};
    }
  }
}

void Tracking::Observe(float seconds) {
  const size_t width = belief_.size();
  const float smoothing = -std::expm1(-seconds / kSmoothingSeconds);
  classifier_.scorer().ToLogProbabilities(verdict_);
  float* const weights = verdict_.scores.data();
  float best = simd::kImpossible;
  for (const SceneId scene : classifier_.possible()) best = std::max(best, weights[scene]);

  // A vague frame counts for less, or a long look at a pot plant would decide the room.
  const float surest = simd::Max(verdict_.probabilities.data(), width);
  const float power = seconds * kObservationsPerSecond * surest * surest;
  // Evidence for a place that is not among the possible scenes wears their support away.
  const float elsewhere =
      1 - simd::Dot(verdict_.probabilities.data(), classifier_.is_possible().data(), width);
  simd::Scale(support_.data(), std::exp(-seconds * elsewhere * elsewhere), width);
  const float floor = -kMostAgainst / std::max(1.F, power);
  for (size_t i = 0; i < width; i += simd::kLanes) {
    const simd::Lanes lead = simd::At(weights, i) - best + kTolerance;
    simd::At(weights, i) = power * (lead < floor ? simd::Lanes{} + floor
                                    : lead > 0   ? simd::Lanes{}
                                                 : lead);
    simd::Lanes& recent = simd::At(recent_.data(), i);
    recent += smoothing * (simd::At(verdict_.probabilities.data(), i) - recent);
    simd::Lanes& support = simd::At(support_.data(), i);
    support = recent > support ? recent : support;
  }
  simd::Softmax(weights, weights, width);
  for (size_t i = 0; i < width; i += simd::kLanes)
    simd::At(belief_.data(), i) *= simd::At(weights, i);
  Normalise(belief_);
}

void Tracking::Announce(float seconds, Answer& answer) {
  held_seconds_ = answer.confidence >= 0.5 ? held_seconds_ + seconds : 0;
  if (answer.confidence < kLostBelow) announced_.reset();
  if (held_seconds_ < kSettleSeconds || announced_ == current_) return;
  announced_ = current_;
  answer.events.push_back({.entered = answer.scene});
}

Answer Tracking::Update(std::span<const Object> objects, std::optional<double> t, Detail detail) {
  if (t && !std::isfinite(*t)) Fail(kBadInput, "the time is not finite");
  if (detail.explain)
    Fail(kBadOption, "a tracked answer rests on many frames, and cannot be explained by one");
  const auto elapsed = static_cast<float>(Advance(t));
  const float seconds = std::min(elapsed, kLongestFrameSeconds);
  Answer answer;
  const bool seen =
      classifier_.Weigh(signs_.Confirmed(objects, elapsed, answer.events), verdict_, answer);
  if (seen && verdict_.is_doubtful) {
    for (float& probability : verdict_.probabilities)
      probability = std::min(probability, kMostFromDoubt);
  }
  const bool is_first = belief_.empty();
  if (is_first) {
    if (!seen) return answer;
    belief_ = recent_ = support_ = verdict_.probabilities;
    simd::AddScaled(belief_.data(), 1e-9F, classifier_.is_possible().data(), belief_.size());
    Normalise(belief_);
    current_ = std::ranges::max(classifier_.possible(), {},
                                [&](SceneId scene) { return verdict_.scores[scene]; });
  }
  simd::Run([&] {
    Drift(elapsed);
    if (seen && !is_first) Observe(seconds);
  });

  const SceneId leader = std::ranges::max_element(belief_) - belief_.begin();
  if (belief_[leader] > kLeadToChange * belief_[current_]) {
    current_ = leader;
    held_seconds_ = 0;
  }
  // The belief grows sure of whatever leads for long, even a lone chair. So a scene is given no
  // more chance than recent frames gave it.
  verdict_.scores = belief_;
  verdict_.scores[current_] = std::nextafter(belief_[leader], 2.F);
  verdict_.probabilities.resize(belief_.size());
  for (size_t i = 0; i < belief_.size(); ++i)
    verdict_.probabilities[i] = std::min(belief_[i], support_[i]);
  classifier_.Rank(verdict_, detail, answer);
  if (seen) Announce(seconds, answer);
  return answer;
}

}  // namespace placegraph
