#pragma once

#include <span>
#include <vector>

#include "query/map/known_rooms.hpp"

namespace placegraph {

// Each room's log-odds against a room that is not on the map; empty without evidence. Door plates
// are left out, since they are read from outside.
std::vector<float> RoomLogOdds(const KnownRooms& known, const Evidence& evidence,
                               const FrameScores& scored, std::span<const std::string> ignored);

// The same from a room view alone. It is 0 for a room that has none by that model.
std::vector<float> ViewLogOdds(std::span<const Building::Room> rooms, const Building::View& view,
                               const Fitted& fitted);

bool HasViews(const Building::Room& room, std::string_view model);

// The one that the map's rooms are matched by, or null.
const View* RoomViewOf(const KnownRooms& known, const Evidence& evidence);

// The log-odds of being the same room, from whether one object was seen there before. `chance` is
// how often such rooms have it.
float ObjectLogOdds(bool was_there, float chance);

// How the frame's door plates match each room. Empty if it has none.
std::vector<PlateMatch> MatchPlates(const KnownRooms& known, std::span<const SignMeaning> signs);

// Sets the answer's room to the one with a probability above 0.5, if any, and returns its index.
std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer);

// Sets it from one frame.
void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer);

}  // namespace placegraph
