#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/layout_network.hpp"
#include "placegraph/frame.hpp"

namespace placegraph::signs {

// The signs that the layout bears out, block by block from the top. There is one for each entry and
// each way that it points. Boxes are in the frame's pixels, and bearings in the upright image.
std::vector<Sign> ToSigns(const Candidates& found, const Layout& layout);

// The third of an image in which `x` lies.
std::string Bearing(double x, int width);

}  // namespace placegraph::signs
