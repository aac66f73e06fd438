#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/perception/signs/glyph_network.hpp"
#include "engine/perception/signs/lines.hpp"

namespace placegraph::signs {

// The digits and arrows in a grey frame, and the letters beside them. The network reads the `seeds`
// clearest patches of ink, then whatever stands near a digit or arrow, however faint.
std::vector<Glyph> FindGlyphs(const cv::Mat& grey, const GlyphNetwork& network, size_t seeds);

}  // namespace placegraph::signs
