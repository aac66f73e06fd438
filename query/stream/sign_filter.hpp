#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "placegraph/answer.hpp"

namespace placegraph {

// Confirms a sign after three readings, and announces it once. A reading is 0.2 s of frames, or one
// frame of a slower stream, so the frame rate does not matter.
class SignFilter {
 public:
  // Moves on to the next frame. Returns whether a reading begins with it.
  bool Advance(double seconds);

  // Removes the unconfirmed signs, and adds an event for each newly confirmed one.
  void Confirm(std::vector<SignMeaning>& signs, std::vector<Answer::Event>& events);

 private:
  using Key = std::tuple<std::string, std::string, SignMeaning::Status>;  // Subject, direction.
  struct Track {
    std::string group;  // Signs of one group contradict each other if direction or status differs.
    int readings = 0;   // Since it last came into view, up to the number that confirms it.
    int64_t last_reading = 0;
    int64_t announced_in = 0;  // A reading, or 0 if it has yet to be announced.
    double seconds_shown = 0;  // In this reading.
    double seen_at = 0, confirmed_at = 0;
  };

  bool IsInView(const Track& track) const;
  bool Count(const Key& key, Track& track);

  std::map<Key, Track> tracks_;
  int64_t reading_ = 0;  // The first is 1.
  double now_ = 0, frame_seconds_ = 0, next_reading_at_ = 0;
};

}  // namespace placegraph
