#pragma once

#include <utility>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

using Cell = std::pair<int, int>;  // Column and row, from 0.

// A cell of a grid for each room, and no two in one. Rooms lie as their positions do, a floor to a
// block of rows, or else close to those that they are connected to.
std::vector<Cell> LayOut(const Building& building);

}  // namespace placegraph
