#pragma once

#include <span>

#include "query/map/walk_log.hpp"

namespace placegraph {

// Adds a walk to a building: each stay to a room, and each move as a connection. `ended` is the
// date of its last moment.
void MapWalk(const Classifier& classifier, std::span<const Moment> walk, double ended,
             Building& building);

}  // namespace placegraph
