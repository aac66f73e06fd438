#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "placegraph/answer.hpp"

namespace placegraph {

// Believes a sign once three readings have shown it, and announces it once. A reading is a fifth of
// a second of frames, or one frame of a slower stream, so that the frame rate makes no difference.
class SignFilter {
 public:
  // Moves on to the next frame. Returns whether a reading begins with it.
  bool Advance(double seconds);

  // Removes those of the frame's signs that are not believed, and adds an event for each that is
  // news.
  void Confirm(std::vector<SignMeaning>& signs, std::vector<Answer::Event>& events);

 private:
  using Key = std::tuple<std::string, std::string, SignMeaning::Status>;  // Subject, direction.
  struct Track {
    std::string group;  // Signs of one group that differ in their way contradict each other.
    int readings = 0;   // Since it last came into view, up to the number that confirms it.
    int64_t last_reading = 0;
    int64_t announced_in = 0;  // A reading; or 0 if it would be news.
    double seen_at = 0, believed_at = 0;
  };

  bool Count(const Key& key, Track& track);

  std::map<Key, Track> tracks_;
  int64_t reading_ = 0;  // The first is 1.
  double now_ = 0, next_reading_at_ = 0;
};

}  // namespace placegraph
