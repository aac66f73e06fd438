#pragma once

#include <opencv2/core/types.hpp>
#include <span>

#include "engine/perception/objects/export_facts.hpp"

// The output tensors of the detectors that are in common use. Shapes and values decide only what
// the metadata does not.
namespace placegraph::detection {

struct RawDetection {
  int id = 0;  // Of its class.
  float score = 0;
  cv::Rect2d box;  // In the pixels of the model's input.
};

// The objects that score `min_score` or more, best first, after non-maximum suppression. Throws
// kBadInput if the shapes fit no layout or more than one, or a score is not from 0 to 1.
std::vector<RawDetection> Decode(std::span<const Tensor> outputs, const ExportFacts& facts,
                                 int classes, cv::Size input, double min_score);

}  // namespace placegraph::detection
