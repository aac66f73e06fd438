#pragma once

#include <optional>
#include <vector>

#include "engine/perception/signs/crop_classifier.hpp"

namespace placegraph::signs {

// A photograph may be filled by one sign, which leaves nothing around it to find it by. If `signs`
// has no pictogram, this names the whole frame and mends `signs` to match. Returns a sign that is
// too doubtful for that, yet weak evidence for the place.
std::optional<Sign> ReadCloseUp(const cv::Mat& frame, const CropClassifier& pictograms,
                                std::vector<Sign>& signs);

}  // namespace placegraph::signs
