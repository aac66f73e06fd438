#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace placegraph {

// After this long, all earlier evidence is discarded.
inline constexpr double kForgetAfterSeconds = 30;
// A frame counts for the time since the last one, up to this.
inline constexpr float kLongestFrameSeconds = 0.5F;

// Turns timestamps into monotonic time. The stream may mix cameras whose clocks disagree, and
// frames whose stamp is wrong or unset.
class StreamClock {
 public:
  struct Step {
    enum class Kind {
      kNormal,
      kJump,    // The stamp is much further on than usual: frames were lost, or it is wrong.
      kBreak,   // It follows no recent stamp: the stream has restarted, or it is wrong.
      kResume,  // It follows one from before the last jump or break, which was therefore wrong.
    };
    Kind kind = Kind::kNormal;
    double seconds = 0;  // Since the last frame; above 0.
  };

  // `frame_seconds` is the step when the stamps give none.
  explicit StreamClock(double frame_seconds) : frame_seconds_(frame_seconds) {}

  Step Advance(std::optional<double> stamp);

  // As Tracker::Accepts.
  bool Accepts(double stamp, double now, double max_age);

  // Since the last frame was accepted, or without Accepts since its stamp.
  double SilentSeconds(double now) const {
    return std::abs(now - last_arrival_.value_or(runs_.empty() ? now : runs_.back().last));
  }

  void Reset() { *this = StreamClock(frame_seconds_); }

 private:
  // A run of stamps that follow each other.
  struct Run {
    double last = 0;
    double last_gap = 0;
    double behind = 0;  // The seconds that other runs have counted since.
    int missed_frames = 0;
    bool may_resume = false;  // It is from before a jump or a break.
  };

  Step Follow(double stamp, bool may_jump);

  double frame_seconds_;
  std::vector<Run> runs_;
  bool has_jumped_ = false;
  std::array<double, 2> accepted_ = {-INFINITY, -INFINITY};  // The last two stamps.
  std::optional<double> first_late_, last_arrival_;
};

}  // namespace placegraph
