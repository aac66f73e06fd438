#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/item.hpp"
#include "placegraph/frame.hpp"

namespace placegraph::signs {

// Joins the texts and symbols that name one destination, such as a runner, "Sortie", "3" and
// "Opéra". Gives a sign for each way that each points, from top to bottom, without bearings.
std::vector<Sign> JoinEntries(std::vector<Item> items);

// Sets each sign's bearing from the third of the frame that its middle is in.
void SetBearings(std::span<Sign> signs, int frame_width);

}  // namespace placegraph::signs
