#pragma once

#include <opencv2/core/mat.hpp>

#include "engine/perception/signs/orientation.hpp"

namespace placegraph::signs {

// What the layout network is told. Each item has a row: its own features, and then those of the
// pair that it makes with each item. A change here needs data/recipes/signs/layout.py to be run
// again.
cv::Mat1f LayoutFeatures(const Candidates& found);

}  // namespace placegraph::signs
