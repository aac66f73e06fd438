#pragma once

#include <optional>
#include <vector>

namespace placegraph {

inline constexpr double kForgetAfterSeconds = 30;

// Turns the stamps of a stream into time that only goes forward. The stream may mix cameras whose
// clocks disagree, and frames whose stamp is wrong or was never set.
class StreamClock {
 public:
  struct Step {
    enum class Kind {
      kOnward,
      kBreak,   // The stamp follows no recent one: the stream may have begun anew.
      kResume,  // It follows one from before the last break, which was therefore none.
    };
    Kind kind = Kind::kOnward;
    double seconds = 0;  // Since the last frame; above 0.
  };

  // `frame_seconds` is the step where the stamps do not tell it.
  explicit StreamClock(double frame_seconds) : frame_seconds_(frame_seconds) {}

  Step Advance(std::optional<double> stamp);
  void Reset() { *this = StreamClock(frame_seconds_); }

 private:
  // A run of stamps that follow each other.
  struct Run {
    double last = 0;
    double behind = 0;  // The seconds that other runs have counted since.
    int missed_frames = 0;
    bool is_before_break = false;
  };

  double frame_seconds_;
  std::vector<Run> runs_;
};

}  // namespace placegraph
