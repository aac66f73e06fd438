#include "query/stream/place_filter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "query/stream/stream_clock.hpp"

namespace placegraph {
namespace {

// How long a stay in one place is expected to last.
constexpr float kStaySeconds = 300;
// Neighbouring frames repeat each other, so a second of them counts as at most this many
// observations.
constexpr float kObservationsPerSecond = 7;
// One frame counts no more than this against a scene, in log-probability, however slow the camera.
constexpr float kMostAgainst = 6;
// A frame says nothing against the scenes that explain it nearly as well as the best one does.
constexpr float kTolerance = 1.3F;
// The label changes only for this lead, so that it does not flicker between two.
constexpr float kLeadToChange = 16;

// What a doubtful frame can give a scene: too little to announce it.
constexpr float kMostFromDoubt = 0.45F;
// A place that is out of view and below this confidence is lost, and will be announced again.
constexpr float kLostBelow = 0.1F;
constexpr float kSupportHalfLifeSeconds = 12;
constexpr float kSmoothingSeconds = 0.4F;
// A place is announced once it has been in view for this long, with no gap longer than a glance.
constexpr float kSettleSeconds = 1.2F;
constexpr float kGlanceAwaySeconds = 1;
// A settled stay counts as this many independent views of its best frames.
constexpr float kViewsOfAStay = 1.5F;
constexpr float kAwaySeconds = 2;

void Normalise(simd::Floats& values) {
  simd::Lanes sum = {};
  for (size_t i = 0; i < values.size(); i += simd::kLanes) sum += simd::At(values.data(), i);
  simd::Scale(values.data(), 1 / simd::Sum(sum), values.size());
}

}  // namespace

void PlaceFilter::Drift(float seconds) {
  const size_t width = belief_.size();
  const float moved = -std::expm1(-seconds / kStaySeconds);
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

  // A vague frame counts for less, or a long look at a pot plant would decide the room.
  const float surest = simd::Max(frame_.data(), width);
  const float power = seconds * kObservationsPerSecond * surest;
  // Evidence for a place that is not among the possible scenes wears their support away.
  const float elsewhere =
      1 - simd::Dot(frame_.data(), classifier_->ranker().is_possible().data(), width);
  simd::Scale(support_.data(), std::exp(-seconds * elsewhere * elsewhere), width);
  const float floor = -kMostAgainst / std::max(1.F, power);
  for (size_t i = 0; i < width; i += simd::kLanes) {
    const simd::Lanes lead = simd::At(weights, i) - best + kTolerance;
    simd::At(weights, i) = power * (lead < floor ? simd::Lanes{} + floor
                                    : lead > 0   ? simd::Lanes{}
                                                 : lead);
    simd::Lanes& recent = simd::At(recent_.data(), i);
    recent += smoothing * (simd::At(frame_.data(), i) - recent);
    simd::Lanes& support = simd::At(support_.data(), i);
    support = recent > support ? recent : support;
  }
  simd::Softmax(weights, weights, width);
  for (size_t i = 0; i < width; i += simd::kLanes)
    simd::At(belief_.data(), i) *= simd::At(weights, i);
  Normalise(belief_);
}

// A first frame is answered as a query is.
void PlaceFilter::Begin(const FrameScores& scored) {
  chances_ = scored.probabilities;
  const Ranker& ranker = classifier_->ranker();
  belief_ = recent_ = support_ = frame_;
  simd::AddScaled(belief_.data(), 1e-9F, ranker.is_possible().data(), belief_.size());
  Normalise(belief_);
  current_ = ranker.Best(scored.scores);
}

void PlaceFilter::Follow(const FrameScores& scored, float elapsed) {
  simd::Run([&] {
    Drift(elapsed);
    if (scored.is_scored) Observe(scored, elapsed);
  });
  const SceneId leader = std::ranges::max_element(belief_) - belief_.begin();
  if (belief_[leader] > kLeadToChange * belief_[current_]) {
    current_ = leader;
    held_seconds_ = led_seconds_ = 0;
  }
  led_seconds_ += elapsed;
  // After a while elsewhere, to come back is news.
  if (led_seconds_ > kAwaySeconds && announced_ != current_) announced_.reset();
  // The belief grows sure of whatever leads for long, even a lone chair. So a scene is given no
  // more chance than recent frames gave it.
  for (size_t i = 0; i < belief_.size(); ++i) chances_[i] = std::min(belief_[i], support_[i]);
  // But a place that stays in view is seen from more than one side.
  const float views = std::lerp(1.F, kViewsOfAStay, std::min(1.F, held_seconds_ / kSettleSeconds));
  const float support = support_[current_];
  chances_[current_] = std::min(belief_[current_], 1 - std::pow(std::max(0.F, 1 - support), views));
}

// `in_view` is the chance that this frame alone gives the current scene.
bool PlaceFilter::HasEntered(float seconds, float in_view, const Answer& answer) {
  if (answer.confidence < kLostBelow && unshown_seconds_ > kGlanceAwaySeconds) announced_.reset();
  // Only frames that show the place count, so one that was left is not announced from memory.
  const bool is_shown = in_view >= 0.5F && answer.confidence >= 0.5;
  if (!is_shown) {
    unshown_seconds_ += seconds;
    if (unshown_seconds_ > kGlanceAwaySeconds) held_seconds_ = 0;
    return false;
  }
  // A detector may miss every other frame, and a second camera may face a wall.
  const float stands_for = std::exchange(unshown_seconds_, 0) + seconds;
  held_seconds_ += std::min(stands_for, kLongestFrameSeconds);
  return answer.confident && held_seconds_ >= kSettleSeconds + delay_ &&
         std::exchange(announced_, current_) != current_;
}

bool PlaceFilter::Update(const FrameScores& scored, float elapsed, size_t places, Answer& answer) {
  const bool is_first = belief_.empty();
  if (is_first && !scored.is_scored) return false;
  if (scored.is_scored) {
    frame_ = scored.probabilities;
    if (scored.evidence_kind == EvidenceKind::kUnreliable) {
      for (float& probability : frame_) probability = std::min(probability, kMostFromDoubt);
    } else {
      evidence_kind_ = scored.evidence_kind;
    }
  }
  is_first ? Begin(scored) : Follow(scored, elapsed);
  classifier_->ranker().Rank(belief_, chances_, evidence_kind_, places, answer, current_);
  return HasEntered(std::min(elapsed, kLongestFrameSeconds),
                    scored.is_scored ? frame_[current_] : 0, answer);
}

}  // namespace placegraph
