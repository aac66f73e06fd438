#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "placegraph/building.hpp"

// The kinds of connection, and the words for them.
namespace placegraph {

std::string_view NameOf(WayKind kind);

// From a name that NameOf gives. Throws kBadInput.
WayKind WayKindNamed(std::string_view name);

// By any of the words, as in "2 steps down", "Wendeltreppe" or "goods lift". A "step-free ramp" is
// a ramp. Words that tell nothing give kUnknown.
WayKind ParseWayKind(std::string_view words);

// Stairs, an escalator or a lift if the room is one, by its name or its scene; else kLevel.
WayKind WayKindOfRoom(std::string_view name, std::string_view scene);

// A published map says what its ways are, so its "top of the stairs" has none.
inline WayKind WayKindOfRoom(const Building::Room& room, std::string_view scene) {
  return WayKindOfRoom(room.id.empty() ? room.name : "", scene);
}

WayKind KindOf(const Building::Connection& link);

// For a way that is closed until it is opened again.
inline constexpr double kUntilOpened = 4'102'444'800;  // The year 2100.

// Its name, or else its kind if that is worth saying.
std::string WayText(const Building::Connection& link);

inline bool HasSteps(WayKind kind) {
  return kind == WayKind::kStairs || kind == WayKind::kEscalator;
}

// Swaps its ends.
void Reverse(Building::Connection& link);

// Sets the kind of a named connection that has none. An "up escalator" then leads only up, or if
// the heights are not known, from its first room to its second.
void Classify(Building::Connection& link, const Building& building);

// Whether it changes floors or has steps, and its kind does not say how.
bool IsUnexplainedClimb(const Building::Connection& link, const Building& building);

// For each room, the lowest-numbered room that open connections join it to, in either direction.
std::vector<size_t> Parts(const Building& building,
                          const std::function<bool(const Building::Connection&)>& is_open);

// For each room, whether it is reached from `room` with no steps, lift or climb, in either
// direction.
std::vector<bool> OnLevelOf(const Building& building, size_t room);

// Whether the map has a way between the two, but none that stays on one level.
bool ArePartedBySteps(const Building& building, size_t a, size_t b);

// As stated, or else the straight line between its rooms. A published way has only its own.
std::optional<double> DistanceOf(const Building::Connection& link, const Building& building);

}  // namespace placegraph
