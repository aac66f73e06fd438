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

  // Whether the answer's room is confident, or is the one that was announced last.
  bool knows_room() const { return sure_ || (room_ && room_ == announced_); }

  // The confident room, or empty if it would expire after `later` more seconds unseen.
  std::string SureRoom(double later) const;

 private:
  void UpdatePlates(std::span<const SignMeaning> signs, double elapsed);
  void Predict(double seconds);
  void Observe(std::vector<float> odds, bool has_view, double seconds);

  const KnownRooms* known_;
  std::vector<double> belief_;          // For each room, and last for being off the map.
  std::vector<double> unseen_seconds_;  // Since a frame last favoured each room.
  std::vector<size_t> at_door_;         // The rooms whose plates were seen last.
  std::vector<PlateMatch> plate_matches_;
  double since_plate_ = 0;
  std::optional<size_t> room_, sure_, announced_;
  double sure_seconds_ = 0;
};

}  // namespace placegraph
