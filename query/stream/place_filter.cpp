#include "query/stream/place_filter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "query/stream/stream_clock.hpp"

namespace placegraph {
namespace {

// The expected time spent in one place.
constexpr float kMeanDwellSeconds = 300;
// Consecutive frames are correlated, so a second counts as at most this many observations.
constexpr float kObservationsPerSecond = 7;
// The most that one frame can lower a scene's log-probability, however slow the camera.
constexpr float kMaxFramePenalty = 6;
// Scenes within this log-likelihood of the best one are not penalised.
constexpr float kTolerance = 1.3F;
// Hysteresis: the label changes only at this ratio of beliefs.
constexpr float kSwitchRatio = 16;

// A place that is out of view and below this confidence is lost, and will be announced again.
constexpr float kLostBelow = 0.1F;
constexpr float kSupportHalfLifeSeconds = 12;
constexpr float kSmoothingSeconds = 0.4F;
// A place is announced once it has been in view for this long, apart from short gaps.
constexpr float kSettleSeconds = 1.2F;
constexpr float kMaxGapSeconds = 1;
// A settled place counts as this many independent observations.
constexpr float kSettledObservations = 1.5F;
constexpr float kAwaySeconds = 2;

void Normalise(simd::Floats& values) {
  simd::Lanes sum = {};
  for (size_t i = 0; i < values.size(); i += simd::kLanes) sum += simd::At(values.data(), i);
  simd::Scale(values.data(), 1 / simd::Sum(sum), values.size());
}

}  // namespace

void PlaceFilter::Predict(float seconds) {
  const size_t width = belief_.size();
  const float moved = -std::expm1(-seconds / kMeanDwellSeconds);
  simd::Scale(belief_.data(), 1 - moved, width);
  simd::AddScaled(belief_.data(),
                  moved / static_cast<float>(classifier_->ranker().possible().size()),
                  classifier_->ranker().is_possible().data(), width);
  const float fading = std::exp2(-seconds / kSupportHalfLifeSeconds);
  for (simd::Floats* values : {&recent_, &support_}) {
    // The floor keeps subnormal numbers, which are slow, out of a long wait.
    for (size_t i = 0; i < width; i += simd::kLanes) {
      const simd::Lanes faded = fading * simd::At(values->data(), i);
      simd::At(values->data(), i) = faded > 1e-12F ? faded : simd::Lanes{};
    }
  }
}

void PlaceFilter::Observe(const FrameScores& scored, float elapsed) {
  const float seconds = std::min(elapsed, kLongestFrameSeconds);
  const size_t width = belief_.size();
  const float smoothing = -std::expm1(-elapsed / kSmoothingSeconds);
  weights_ = scored.scores;
  classifier_->scorer().ToLogProbabilities(weights_);
  float* const weights = weights_.data();
  float best = simd::kImpossible;
  for (const SceneId scene : classifier_->ranker().possible())
    best = std::max(best, weights[scene]);

  // An ambiguous frame counts for less, or a long look at a pot plant would decide the room. A look
  // may be torn between twenty temples, and still rule out the room before.
  const float peak = std::max(simd::Max(scored.probabilities.data(), width), scored.look_share / 2);
  const float power = seconds * kObservationsPerSecond * peak;
  // Evidence for an unknown or excluded scene reduces the support of all the others.
  const float outside =
      1 - simd::Dot(scored.probabilities.data(), classifier_->ranker().is_possible().data(), width);
  simd::Scale(support_.data(), std::exp(-seconds * outside * outside), width);
  const float floor = -kMaxFramePenalty / std::max(1.F, power);
  for (size_t i = 0; i < width; i += simd::kLanes) {
    const simd::Lanes lead = simd::At(weights, i) - best + kTolerance;
    simd::At(weights, i) = power * (lead < floor ? simd::Lanes{} + floor
                                    : lead > 0   ? simd::Lanes{}
                                                 : lead);
    simd::Lanes& recent = simd::At(recent_.data(), i);
    recent += smoothing * (simd::At(scored.probabilities.data(), i) - recent);
    simd::Lanes& support = simd::At(support_.data(), i);
    support = recent > support ? recent : support;
  }
  simd::Softmax(weights, weights, width);
  for (size_t i = 0; i < width; i += simd::kLanes)
    simd::At(belief_.data(), i) *= simd::At(weights, i);
  Normalise(belief_);
}

// A first frame is answered as a query is.
void PlaceFilter::Initialise(const FrameScores& scored) {
  const Ranker& ranker = classifier_->ranker();
  chances_ = belief_ = recent_ = support_ = scored.probabilities;
  simd::AddScaled(belief_.data(), 1e-9F, ranker.is_possible().data(), belief_.size());
  Normalise(belief_);
  current_ = ranker.Best(scored.scores);
}

void PlaceFilter::Step(const FrameScores& scored, float elapsed) {
  simd::Run([&] {
    Predict(elapsed);
    if (scored.is_scored) Observe(scored, elapsed);
  });
  const SceneId leader = std::ranges::max_element(belief_) - belief_.begin();
  if (belief_[leader] > kSwitchRatio * belief_[current_]) {
    current_ = leader;
    visible_seconds_ = leading_seconds_ = 0;
  }
  leading_seconds_ += elapsed;
  // After a while in another scene, a return is announced again.
  if (leading_seconds_ > kAwaySeconds && announced_ != current_) announced_.reset();
  // The belief saturates on any lasting evidence, even one chair, so recent frames cap it.
  for (size_t i = 0; i < belief_.size(); ++i) chances_[i] = std::min(belief_[i], support_[i]);
  // But a place that stays in view is seen from more than one side.
  const float observations =
      std::lerp(1.F, kSettledObservations, std::min(1.F, visible_seconds_ / kSettleSeconds));
  const float support = support_[current_];
  chances_[current_] =
      std::min(belief_[current_], 1 - std::pow(std::max(0.F, 1 - support), observations));
}

// `in_view` is the chance that this frame alone gives the current scene.
bool PlaceFilter::HasEntered(float seconds, float in_view, const Answer& answer) {
  if (answer.confidence < kLostBelow && unseen_seconds_ > kMaxGapSeconds) announced_.reset();
  // Only frames that show the place count, so one that was left is not announced from memory.
  const bool is_shown = in_view >= 0.5F && answer.confidence >= 0.5;
  if (!is_shown) {
    unseen_seconds_ += seconds;
    if (unseen_seconds_ > kMaxGapSeconds) visible_seconds_ = 0;
    return false;
  }
  // A detector may miss every other frame, and a second camera may face a wall.
  const float covered = std::exchange(unseen_seconds_, 0) + seconds;
  visible_seconds_ += std::min(covered, kLongestFrameSeconds);
  return answer.confident && visible_seconds_ >= kSettleSeconds + delay_ &&
         std::exchange(announced_, current_) != current_;
}

bool PlaceFilter::Update(const FrameScores& scored, float elapsed, size_t top, Answer& answer) {
  const bool is_first = belief_.empty();
  if (is_first && !scored.is_scored) return false;
  is_first ? Initialise(scored) : Step(scored, elapsed);
  classifier_->ranker().Rank(belief_, chances_, top, answer, current_);
  return HasEntered(std::min(elapsed, kLongestFrameSeconds),
                    scored.is_scored ? scored.probabilities[current_] : 0, answer);
}

}  // namespace placegraph
