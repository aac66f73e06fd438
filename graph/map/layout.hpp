#pragma once

#include <string>
#include <utility>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

using Cell = std::pair<int, int>;  // Column and row, from 0.

struct Layout {
  std::vector<Cell> cells;                            // A different one for each room.
  std::vector<std::pair<int, std::string>> headings;  // Of the levels, each in a row of its own.
};

// A block of rows for each level, the highest first. In it a room lies by its position, or else
// near the rooms that it is connected to.
Layout LayOut(const Building& building);

}  // namespace placegraph
