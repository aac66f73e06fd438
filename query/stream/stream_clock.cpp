#include "query/stream/stream_clock.hpp"

#include <algorithm>
#include <utility>

namespace placegraph {
namespace {

// One camera's stamps may be out of order by this much.
constexpr double kJitterSeconds = 0.1;
// A run has ended when it has been silent for this long, and for this many frames.
constexpr double kSilentSeconds = 1;
constexpr int kSilentFrames = 4;
constexpr size_t kMaxRuns = 32;

// A stamp that is older than this is of another clock, as in a recording.
constexpr double kOtherClockSeconds = 60;
// After this long with only late frames, their clock is taken to have restarted.
constexpr double kRestartSeconds = 2;

}  // namespace

StreamClock::Step StreamClock::Advance(std::optional<double> stamp) {
  const bool may_jump = has_jumped_ || std::ranges::none_of(runs_, &Run::may_resume);
  const Step step = stamp ? Follow(*stamp, may_jump) : Step{.seconds = frame_seconds_};
  // A jump can be undone for one frame, and a break until the runs before it have ended.
  if (std::exchange(has_jumped_, step.kind == Step::Kind::kJump) &&
      step.kind == Step::Kind::kNormal) {
    for (Run& run : runs_) run.may_resume = false;
  }
  return step;
}

StreamClock::Step StreamClock::Follow(double stamp, bool may_jump) {
  using enum Step::Kind;
  const auto surprise = [&](const Run& of) { return std::abs(stamp - of.last - of.last_gap); };
  Run* run = nullptr;
  for (Run& other : runs_) {
    const double gap = stamp - other.last;
    if (gap < -kJitterSeconds || gap > kForgetAfterSeconds) continue;
    if (!run || surprise(other) < surprise(*run)) run = &other;
  }
  // A stamp of 0 is usually unset. If the stream has restarted, the next frame will show it.
  if (!run && stamp == 0 && !runs_.empty()) return {kNormal, frame_seconds_};

  const double gap = run ? stamp - run->last : 0;
  // If this stamp is wrong, the next will lie too far before it to be of the same run.
  const bool is_long = run && gap > 2 * run->last_gap + kJitterSeconds / 2;
  const Step::Kind kind = !run                  ? runs_.empty() ? kNormal : kBreak
                          : run->may_resume     ? kResume
                          : is_long && may_jump ? kJump
                                                : kNormal;
  const double new_seconds = run && kind != kResume ? gap - run->behind : gap;
  // Frames with one stamp still count, since some clocks tick slower than their camera.
  const double seconds = new_seconds > 1e-4 ? new_seconds : frame_seconds_;

  const Run next = {stamp - std::min(0.0, gap), gap > 0 ? gap : frame_seconds_};
  if (run && !is_long) runs_.erase(runs_.begin() + (run - runs_.data()));
  for (Run& other : runs_) {
    other.behind += seconds;
    ++other.missed_frames;
    if (kind != kNormal) other.may_resume = kind != kResume;
  }
  std::erase_if(runs_, [](const Run& other) {
    return other.behind > kSilentSeconds && other.missed_frames > kSilentFrames;
  });
  if (runs_.size() == kMaxRuns) runs_.erase(runs_.begin());
  runs_.push_back(next);
  return {kind, seconds};
}

bool StreamClock::Accepts(double stamp, double now, double max_age) {
  if (max_age > 0 && now - stamp > max_age && now - stamp < kOtherClockSeconds) return false;
  // The earlier of two, so that one stamp in the future makes no frame late.
  if (max_age > 0 && std::ranges::min(accepted_) - stamp > max_age) {
    if (!first_late_) first_late_ = stamp;
    if (std::abs(stamp - *first_late_) < kRestartSeconds) return false;
  }
  accepted_ = {accepted_[1], stamp};
  first_late_.reset();
  last_arrival_ = now;
  return true;
}

}  // namespace placegraph
