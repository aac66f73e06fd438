#pragma once

#include <utility>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

using Cell = std::pair<int, int>;  // Column and row, from 0.

// A different grid cell for each room: by position, with a block of rows for each floor, or else
// near the rooms that it is connected to.
std::vector<Cell> LayOut(const Building& building);

}  // namespace placegraph
