#pragma once

#include <set>
#include <span>
#include <utility>

#include "ingest/maps/floor.hpp"

namespace placegraph {

// Pairs of points that see each other: a few, which hold nearly the shortest paths among the first
// `ends` points. The other points are used only where a path bends round them.
std::set<std::pair<size_t, size_t>> SightLines(const FreeSpace& space,
                                               std::span<const Point> points, size_t ends);

}  // namespace placegraph
