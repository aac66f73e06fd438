#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "query/map/room_match.hpp"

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
  using Belief = std::vector<double>;  // For each room, and last for being off the map.

  // One frame.
  struct Step {
    double time = 0, elapsed = 0;
    bool has_moved = false;
    RoomCues cues;
    std::vector<PlateMatch> plates;
    std::optional<double> floor;
    Belief before;
  };

  void ReadSigns(const Evidence& evidence, double elapsed);
  size_t PlaceLateView(double age);
  void Predict(const Step& step);
  void Observe(const Step& step);
  bool IsInDoubt(size_t room) const;

  const KnownRooms* known_;
  Belief belief_;
  double now_ = 0;
  std::deque<Step> recent_;   // Those that a slow model's view may yet be of.
  std::vector<double> seen_;  // When a frame last favoured each room.
  std::vector<PlateMatch> plates_;
  FloorSigns floor_signs_;
  std::optional<double> floor_;
  double since_plate_ = 0, since_floor_ = 0, ride_seconds_ = 0;
  std::optional<size_t> room_, sure_, announced_;
  double sure_seconds_ = 0;
};

}  // namespace placegraph
