#include "query/track/place_filter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/base/fail.hpp"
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
// Below this confidence the place is lost, and will be announced again.
constexpr float kLostBelow = 0.1F;
// A frame stands for the time since the last one, but for no more than this.
constexpr float kLongestFrameSeconds = 0.5F;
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

PlaceFilter::PlaceFilter(const Classifier& classifier, double frames_per_second)
    : classifier_(classifier), clock_(1 / frames_per_second) {
  if (!(frames_per_second >= 0.1 && frames_per_second <= 1000)) {
    Fail(kBadOption, "the frame rate must be from 0.1 to 1000 a second");
  }
}

void PlaceFilter::Reset() {
  clock_.Reset();
  memory_ = before_break_ = {};
}

// Returns the seconds since the last frame.
double PlaceFilter::Advance(std::optional<double> t) {
  const auto [kind, seconds] = clock_.Advance(t);
  if (kind == StreamClock::Step::Kind::kBreak) before_break_ = std::exchange(memory_, {});
  if (kind == StreamClock::Step::Kind::kResume) memory_ = std::exchange(before_break_, {});
  return seconds;
}

void PlaceFilter::Drift(float seconds) {
  const size_t width = memory_.belief.size();
  const float moved = -std::expm1(-seconds / kStaySeconds);
  simd::Scale(memory_.belief.data(), 1 - moved, width);
  simd::AddScaled(memory_.belief.data(),
                  moved / static_cast<float>(classifier_.ranker().possible().size()),
                  classifier_.ranker().is_possible().data(), width);
  const float fading = std::exp2(-seconds / kSupportHalfLifeSeconds);
  for (simd::Floats* values : {&memory_.recent, &memory_.support}) {
    // The floor keeps subnormal numbers, which are slow, out of a long wait.
    for (size_t i = 0; i < width; i += simd::kLanes) {
      const simd::Lanes faded = fading * simd::At(values->data(), i);
      simd::At(values->data(), i) = faded > 1e-12F ? faded : simd::Lanes{};
    }
  }
}

void PlaceFilter::Observe(float elapsed) {
  const float seconds = std::min(elapsed, kLongestFrameSeconds);
  const size_t width = memory_.belief.size();
  const float smoothing = -std::expm1(-elapsed / kSmoothingSeconds);
  classifier_.scorer().ToLogProbabilities(verdict_);
  float* const weights = verdict_.scores.data();
  float best = simd::kImpossible;
  for (const SceneId scene : classifier_.ranker().possible()) best = std::max(best, weights[scene]);

  // A vague frame counts for less, or a long look at a pot plant would decide the room.
  const float surest = simd::Max(verdict_.probabilities.data(), width);
  const float power = seconds * kObservationsPerSecond * surest;
  // Evidence for a place that is not among the possible scenes wears their support away.
  const float elsewhere = 1 - simd::Dot(verdict_.probabilities.data(),
                                        classifier_.ranker().is_possible().data(), width);
  simd::Scale(memory_.support.data(), std::exp(-seconds * elsewhere * elsewhere), width);
  const float floor = -kMostAgainst / std::max(1.F, power);
  for (size_t i = 0; i < width; i += simd::kLanes) {
    const simd::Lanes lead = simd::At(weights, i) - best + kTolerance;
    simd::At(weights, i) = power * (lead < floor ? simd::Lanes{} + floor
                                    : lead > 0   ? simd::Lanes{}
                                                 : lead);
    simd::Lanes& recent = simd::At(memory_.recent.data(), i);
    recent += smoothing * (simd::At(verdict_.probabilities.data(), i) - recent);
    simd::Lanes& support = simd::At(memory_.support.data(), i);
    support = recent > support ? recent : support;
  }
  simd::Softmax(weights, weights, width);
  for (size_t i = 0; i < width; i += simd::kLanes)
    simd::At(memory_.belief.data(), i) *= simd::At(weights, i);
  Normalise(memory_.belief);
}

void PlaceFilter::Begin() {
  const Ranker& ranker = classifier_.ranker();
  memory_.belief = memory_.recent = memory_.support = verdict_.probabilities;
  simd::AddScaled(memory_.belief.data(), 1e-9F, ranker.is_possible().data(), memory_.belief.size());
  Normalise(memory_.belief);
  memory_.current = std::ranges::max(ranker.possible(), {},
                                     [&](SceneId scene) { return verdict_.scores[scene]; });
}

void PlaceFilter::Follow(float elapsed, bool seen) {
  simd::Run([&] {
    Drift(elapsed);
    if (seen) Observe(elapsed);
  });
  const simd::Floats& belief = memory_.belief;
  const SceneId leader = std::ranges::max_element(belief) - belief.begin();
  if (belief[leader] > kLeadToChange * belief[memory_.current]) {
    memory_.current = leader;
    memory_.held_seconds = memory_.led_seconds = 0;
  }
  memory_.led_seconds += elapsed;
  // After a while elsewhere, to come back is news.
  if (memory_.led_seconds > kAwaySeconds && memory_.announced != memory_.current)
    memory_.announced.reset();
  // The belief grows sure of whatever leads for long, even a lone chair. So a scene is given no
  // more chance than recent frames gave it.
  for (size_t i = 0; i < belief.size(); ++i) chances_[i] = std::min(belief[i], memory_.support[i]);
  // But a place that stays in view is seen from more than one side.
  const float views =
      std::lerp(1.F, kViewsOfAStay, std::min(1.F, memory_.held_seconds / kSettleSeconds));
  const float support = memory_.support[memory_.current];
  chances_[memory_.current] =
      std::min(belief[memory_.current], 1 - std::pow(std::max(0.F, 1 - support), views));
}

// `in_view` is the chance that this frame alone gives the current scene.
void PlaceFilter::Announce(float seconds, float in_view, Answer& answer) {
  if (answer.confidence < kLostBelow) memory_.announced.reset();
  // Only frames that show the place count, so one that was left is not announced from memory.
  const bool is_shown = in_view >= 0.5F && answer.confidence >= 0.5;
  if (!is_shown) {
    memory_.unshown_seconds += seconds;
    if (memory_.unshown_seconds > kGlanceAwaySeconds) memory_.held_seconds = 0;
    return;
  }
  // A detector may miss every other frame, and a second camera may face a wall.
  const float stands_for = std::exchange(memory_.unshown_seconds, 0) + seconds;
  memory_.held_seconds += std::min(stands_for, kLongestFrameSeconds);
  if (!answer.confident || memory_.held_seconds < kSettleSeconds ||
      memory_.announced == memory_.current)
    return;
  memory_.announced = memory_.current;
  answer.events.push_back({.entered = answer.scene});
}

Answer PlaceFilter::Update(const Evidence& evidence, std::optional<double> t, Detail detail) {
  if (t && !std::isfinite(*t)) Fail(kBadInput, "the time is not finite");
  if (detail.explain)
    Fail(kBadOption, "a tracked answer rests on many frames, and cannot be explained by one");
  const auto elapsed = static_cast<float>(Advance(t));
  const float seconds = std::min(elapsed, kLongestFrameSeconds);
  Answer answer = {.t = t};
  const std::span<const Sign> signs =
      memory_.signs.Confirmed(evidence.signs, elapsed, answer.events);
  const bool seen = classifier_.Weigh({evidence.objects, signs, evidence.looks}, verdict_, answer);
  const bool is_first = memory_.belief.empty();
  if (is_first && !seen) return answer;

  // A first frame is answered as a query is.
  if (is_first) chances_ = verdict_.probabilities;
  if (seen && verdict_.grounds == Grounds::kShaky) {
    for (float& probability : verdict_.probabilities)
      probability = std::min(probability, kMostFromDoubt);
  } else if (seen) {
    memory_.grounds = verdict_.grounds;
  }
  is_first ? Begin() : Follow(elapsed, seen);

  classifier_.ranker().Rank({memory_.belief, chances_, memory_.grounds, memory_.current},
                            Places(detail), answer);
  Announce(seconds, seen ? verdict_.probabilities[memory_.current] : 0, answer);
  return answer;
}

}  // namespace placegraph
