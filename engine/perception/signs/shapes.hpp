#pragma once

#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace placegraph::signs {

// Names a symbol or an arrow. If what surrounds a symbol makes another of it, as a cabin makes a
// lift of two figures, that is added too. `own`, if it is not null, names the symbols.
void AddShapes(const cv::Mat& image, const Mark& mark, const PictogramNetwork& network,
               const CropClassifier* own, std::vector<Item>& items);

}  // namespace placegraph::signs
