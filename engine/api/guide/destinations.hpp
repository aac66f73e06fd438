#pragma once

#include <string>
#include <vector>

#include "graph/signs/sign_query.hpp"
#include "query/map/known_rooms.hpp"

// Resolves the names in a route request.
namespace placegraph {

// The rooms of that scene; nothing if `name` is no scene. "toilet" gives bathrooms and restrooms.
std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name,
                                               const SignQuery& meaning);

// The rooms that are kinds of that scene, as a kitchenette is of a kitchen.
std::vector<size_t> RoomsOfFamily(const KnownRooms& known, std::string_view name);

// The one room that "214" or "room 214" names, such as "Office 214".
std::optional<size_t> RoomByNumber(const Building& building, std::string_view request);

// The first whose name holds those words. It may be meant.
std::optional<size_t> RoomWithWords(const Building& building, std::string_view request);

}  // namespace placegraph
