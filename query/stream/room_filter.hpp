#pragma once

#include <optional>
#include <vector>

#include "query/map/known_rooms.hpp"

namespace placegraph {

// Follows the room over a stream of frames, along the map's connections. `known` must outlive it.
class RoomFilter {
 public:
  explicit RoomFilter(const KnownRooms& known);

  // Sets the answer's room, `elapsed` seconds after the last frame. The evidence has only confirmed
  // signs. Returns the event if a room has just been entered.
  std::optional<Answer::Event> Update(const Evidence& evidence, const FrameScores& scored,
                                      double elapsed, Answer& answer);

  // Whether the answer's room is sure, or is the one that was announced last.
  bool knows_room() const { return sure_ || (room_ && room_ == announced_); }

  // The room that is sure, unless `later` more seconds without a sight of it would expire it.
  std::string SureRoom(double later) const;

 private:
  void NotePlates(std::span<const SignMeaning> signs, double elapsed);
  void Drift(double seconds);
  void Observe(std::vector<float> odds, bool has_embedding, double seconds);

  const KnownRooms* known_;
  std::vector<double> belief_;          // Each room's, and last that of being off the map.
  std::vector<double> unseen_seconds_;  // Since a frame last spoke for each room.
  std::vector<size_t> at_door_;         // The rooms whose plates were seen last.
  std::vector<PlateIs> on_plates_;
  double since_plate_ = 0;
  std::optional<size_t> room_, sure_, announced_;
  double sure_seconds_ = 0;
};

}  // namespace placegraph
