#pragma once

#include <span>

#include "engine/baselines/subway/cascade.hpp"
#include "graph/base/progress.hpp"

namespace placegraph::signs::subway {

// Trains a cascade to find `glyphs`, which are blobs' masks, and nothing in `backgrounds`. Each
// stage learns from windows that the stages before it let through. Neither list may be empty.
Cascade TrainCascade(std::span<const cv::Mat1b> glyphs, std::span<const cv::Mat1b> backgrounds,
                     const Progress& progress);

}  // namespace placegraph::signs::subway
