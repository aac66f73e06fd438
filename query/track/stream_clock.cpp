#include "query/track/stream_clock.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace {

// One camera's stamps may cross by this much.
constexpr double kJitterSeconds = 0.1;
// A longer step may be another camera's clock, so the old stamp is kept in mind too.
constexpr double kLongStepSeconds = 0.5;
// A run has ended when it has been silent for this long, and for this many frames.
constexpr double kSilentSeconds = 1;
constexpr int kSilentFrames = 4;
constexpr size_t kMostRuns = 32;

}  // namespace

StreamClock::Step StreamClock::Advance(std::optional<double> stamp) {
  Step step = {.seconds = frame_seconds_};
  if (!stamp) return step;
  Run* run = nullptr;
  for (Run& other : runs_) {
    const double gap = *stamp - other.last;
    if (gap < -kJitterSeconds || gap > kForgetAfterSeconds) continue;
    if (!run || std::abs(gap) < std::abs(*stamp - run->last)) run = &other;
  }
  // Programs leave a stamp at 0. If the stream has begun anew, its next frame will tell.
  if (!run && *stamp == 0 && !runs_.empty()) return step;

  if (!run && !runs_.empty()) step.kind = Step::Kind::kBreak;
  if (run && run->is_before_break) step.kind = Step::Kind::kResume;
  const double gap = run ? *stamp - run->last : 0;
  // Frames with one stamp still count, since some clocks tick slower than their camera.
  const double new_seconds = run ? std::max(0.0, gap - run->behind) : 0;
  if (new_seconds > 1e-4) step.seconds = new_seconds;

  const Run next = {*stamp - std::min(0.0, gap)};
  if (run && gap <= kLongStepSeconds) runs_.erase(runs_.begin() + (run - runs_.data()));
  for (Run& other : runs_) {
    other.behind += step.seconds;
    ++other.missed_frames;
    if (step.kind != Step::Kind::kOnward) other.is_before_break = step.kind == Step::Kind::kBreak;
  }
  std::erase_if(runs_, [](const Run& other) {
    return other.behind > kSilentSeconds && other.missed_frames > kSilentFrames;
  });
  if (runs_.size() == kMostRuns) runs_.erase(runs_.begin());
  runs_.push_back(next);
  return step;
}

}  // namespace placegraph
