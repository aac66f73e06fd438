#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "placegraph/building.hpp"
#include "placegraph/frame.hpp"

// Finding and changing a building's rooms. A name may be given in any spelling.
namespace placegraph {

inline constexpr size_t kMaxRooms = 100'000;
inline constexpr size_t kViewLength = 256;
inline constexpr size_t kMostViews = 32;  // In one room.

inline constexpr double kOneVisitSeconds = 600;
inline constexpr double kMostOfRoom = 0.5;

// The same for two names of one room.
std::string RoomKey(std::string_view name);

std::optional<size_t> FindRoom(const Building& building, std::string_view name);

// The rooms that `name` may be a slip for.
std::vector<std::string> SuggestRooms(const Building& building, std::string_view name);

// Throws kNotFound, with suggestions.
size_t RoomNamed(const Building& building, std::string_view name);

// Throws kBadInput for names that are empty, repeated or past a limit, and for bad connections.
void CheckBuilding(const Building& building);
void CheckConnection(const Building& building, const Building::Connection& link);

Sign ToSign(const Building::Notice& sign);

inline bool Joins(const Building::Connection& link, size_t a, size_t b) {
  return (link.from == a && link.to == b) || (link.from == b && link.to == a);
}

// Throws kBadInput for a time that a map cannot hold, such as one in milliseconds.
void CheckTime(std::optional<double> seconds);

// How much of a room later visits saw without `thing`, as the share of its other things.
double ShareSeenSince(const Building::Room& room, const Building::Thing& thing);

// Throws kBadInput unless `view` is empty or an ImageEngine's.
Building::View ToView(std::span<const float> view);

// The cosine between two views.
float Likeness(const Building::View& a, const Building::View& b);

// Of a full room's views, one of the two that are most alike makes way.
void AddView(Building::View view, Building::Room& room);

// Adds what `other` holds. Of a thing or a sign that both have, the later sighting stays.
void Absorb(const Building::Room& other, Building::Room& room);

// What is given of a connection that is there already replaces what was known.
void Connect(const Building::Connection& connection, Building& building);

// Its connections move to `successor`, if there is one.
void RemoveRoom(Building& building, size_t room, std::optional<size_t> successor = {});

}  // namespace placegraph
