#pragma once

#include <span>
#include <vector>

#include "query/map/known_rooms.hpp"

namespace placegraph {

// How much likelier a frame is in each room than in one that is not on the map, as logarithms.
// Empty if it shows nothing to go by. Door plates are left out, since they are read from outside.
std::vector<float> RoomLogOdds(const KnownRooms& known, const Evidence& evidence,
                               const FrameScores& scored, std::span<const std::string> ignored);

// The same from a view alone. It is 0 for a room that has none.
std::vector<float> ViewLogOdds(std::span<const Building::Room> rooms, const Building::View& view,
                               const Fitted& fitted);

// What it says for being the same room that a thing, which rooms of the kind have with `chance`, is
// or is not among those seen there before.
float ThingLogOdds(bool was_there, float chance);

// What the frame's door plates say of each room: that it is the one, that it is another, or
// nothing. Empty if the frame has none.
std::vector<PlateIs> RoomsOnPlates(const KnownRooms& known, std::span<const SignMeaning> signs);

// Sets the answer's room from the chance of each: the one that is likelier than not, or none.
// Returns its index.
std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer);

// Sets it from one frame.
void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer);

}  // namespace placegraph
