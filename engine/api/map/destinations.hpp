#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/signs/sign_query.hpp"
#include "query/map/known_rooms.hpp"
#include "query/route/paths.hpp"

// Resolves the names in a route request.
namespace placegraph {

// The rooms of that scene; nothing if `name` is no scene. "toilet" gives bathrooms and restrooms.
std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name,
                                               const SignQuery& meaning);

// The paths from a room that keep clear of `avoid`. Throws kNotFound for an unknown word, since a
// typo in "stairs" must not lead to them.
Paths PathsAvoiding(const KnownRooms& known, size_t from, std::span<const std::string> avoid);

}  // namespace placegraph
