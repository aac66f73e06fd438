#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace placegraph::signs {

// Names the symbols and arrows among `marks`. `own`, if it is not null, names the symbols.
std::vector<Item> ReadShapes(const cv::Mat& frame, std::span<const Mark> marks,
                             const PictogramNetwork& network, const CropClassifier* own);

}  // namespace placegraph::signs
