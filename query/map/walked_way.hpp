#pragma once

#include "placegraph/building.hpp"

namespace placegraph {

// Adds a way that a walk took, or what it tells of one that the map has. Its kind is stairs, a
// lift, or unknown, since a camera can miss a step. `is_measured` if poses showed that kind.
void AddWalkedWay(Building::Connection way, bool is_measured, Building& building);

}  // namespace placegraph
