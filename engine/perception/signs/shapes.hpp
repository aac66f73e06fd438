#pragma once

#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace placegraph::signs {

struct ShapeNetworks {
  const PictogramNetwork& large;
  // Dismisses clutter, if it is not null. It names nothing, since it can be sure of a false name.
  const PictogramNetwork* screen = nullptr;
  const CropClassifier* own = nullptr;  // Names the symbols, if it is not null.
};

// Names a symbol or an arrow. If what surrounds a symbol makes another of it, as a cabin makes a
// lift of two figures, that is added too.
void AddShapes(const cv::Mat& image, const Mark& mark, const ShapeNetworks& networks,
               std::vector<Item>& items);

}  // namespace placegraph::signs
