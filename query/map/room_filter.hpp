#pragma once

#include <optional>
#include <vector>

#include "query/map/known_rooms.hpp"
#include "query/track/stream_clock.hpp"

namespace placegraph {

// Follows the room over a stream of frames, along the map's connections. `known` must outlive it.
class RoomFilter {
 public:
  RoomFilter(const KnownRooms& known, double frames_per_second);

  // Adds the room, and any event, to the place filter's answer for the same frame.
  void Update(const Evidence& evidence, std::optional<double> t, Answer& answer);
  void Reset();

 private:
  void Forget();
  void Drift(double seconds);
  void Announce(double seconds, Answer& answer);

  const KnownRooms& known_;
  StreamClock clock_;
  std::vector<double> belief_;   // Each room's, and last that of being off the map.
  std::vector<size_t> at_door_;  // The rooms whose plates were seen last.
  std::vector<PlateIs> on_plates_;
  double since_plate_ = 0;
  std::string leader_, announced_;
  double led_seconds_ = 0;
};

}  // namespace placegraph
