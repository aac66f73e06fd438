#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/signs/sign_query.hpp"
#include "query/map/known_rooms.hpp"
#include "query/route/paths.hpp"

// What the words of a route stand for.
namespace placegraph {

// The rooms of the kind that `name` is; nothing if it is no kind. A toilet is either kind of one.
std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name,
                                               const SignQuery& meaning);

// The ways from a room that keep clear of `avoid`. Throws kNotFound for a word that names nothing,
// since a slip in "stairs" must not lead to them.
Paths PathsAvoiding(const KnownRooms& known, size_t from, std::span<const std::string> avoid);

}  // namespace placegraph
