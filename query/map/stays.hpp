#pragma once

#include <optional>
#include <vector>

#include "query/map/visits.hpp"

namespace placegraph {

// A visit that is long enough to be of a room, with what the walk tells of it and of the way in.
struct Stay : Visit {
  std::optional<SignMeaning> plate;  // At its door.
  std::optional<double> floor;
  WayKind ride = WayKind::kLevel;      // Stairs, an escalator or a lift, if it is a ride on one.
  WayKind way_in = WayKind::kUnknown;  // Or stairs, or a lift.
  bool follows_break = false, follows_gap = false, follows_climb = false;
  std::span<const Moment> way_out;  // Until the next stay.
};

// In order.
std::vector<Stay> FindStays(std::span<const Moment> walk);

// Whether steps were in view around a move from one time to the other.
bool ShowsStairsOnWay(std::span<const Moment> moments, double left, double entered);

}  // namespace placegraph
