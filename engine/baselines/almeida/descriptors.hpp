#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

// The descriptors of Almeida et al., "An Indoor Sign Dataset (ISD)", VISAPP 2019. Where the paper
// is silent they follow scikit-image, whose parameters its settings name.
namespace placegraph::signs {

enum class Descriptor { kLbp, kColour, kHog, kDaisy };

size_t DescriptorWidth(Descriptor descriptor);

// Describes an 8-bit BGR image of any size, scaled to 128×128.
std::vector<float> Describe(Descriptor descriptor, const cv::Mat& image);

}  // namespace placegraph::signs
