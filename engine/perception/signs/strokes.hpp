#pragma once

#include "engine/perception/signs/patch.hpp"

namespace placegraph::signs {

// The lean at which a line's strokes stand upright, or its own lean if they do not show one. It
// tells a rolled camera from a sign seen at a slant, whose base slopes just the same.
double LeanOfStrokes(const cv::Mat& frame, const Patch& line);

}  // namespace placegraph::signs
