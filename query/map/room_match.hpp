#pragma once

#include <span>
#include <vector>

#include "query/map/known_rooms.hpp"
#include "query/map/plates.hpp"

// The one matcher of what is seen with a map's rooms, for locating and for building.
namespace placegraph {

// Each room's log-odds against a room that is not on the map, by each kind of evidence. A kind that
// is lacking is empty. Door plates are left out, since they are read from outside.
struct RoomCues {
  std::vector<float> contents;                // By the scene and the objects.
  std::vector<float> small_view, large_view;  // NaN for a room that has no such view.
  std::vector<float> pose;                    // NaN for a room that has no poses.

  bool empty() const { return contents.empty() && small_view.empty() && large_view.empty(); }
  bool HasView(size_t room) const;
  void DiscountViews(float log_odds);

  // All of them together.
  float LogOdds(size_t room, const Fitted& fitted) const;
};

// Of one frame. `ignored` are its names that the graph lacks.
RoomCues CuesOf(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
                std::span<const std::string> ignored);

// The odds are even at `tolerance` metres from the nearest of the room's poses, of which there must
// be one.
float PoseLogOdds(const Building::Room& room, const Pose& pose, double tolerance);

// How the frame's door plates match each room. Empty if it has none. `floor` is the one that the
// camera is on, whose number is no door's.
std::vector<PlateMatch> MatchPlates(const KnownRooms& known, std::span<const SignMeaning> signs,
                                    std::optional<double> floor);

inline bool IsOnOtherFloor(const Building::Room& room, std::optional<double> floor) {
  return floor && room.level && room.level != floor;
}

// Sets the answer's room to the one with a probability above 0.5, if any, and returns its index.
// Its confidence has the odds raised to `power`.
std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer, double power = 1);

// Sets it from one frame.
void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer);

}  // namespace placegraph
