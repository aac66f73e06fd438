#pragma once

#include <span>
#include <vector>

#include "query/map/walk_log.hpp"

namespace placegraph {

// For each moment, kStairs or kLift if its poses show it to be part of a climb, and else kLevel.
// A rise is a lift only if the poses follow it all the way, and no steps are seen.
std::vector<WayKind> FindClimbs(std::span<const Moment> walk);

// Removes the poses that a robot cannot have been at: a moment's spike, and the origin that a
// localiser reports until it has found itself.
void DropFalsePoses(std::span<Moment> walk);

}  // namespace placegraph
