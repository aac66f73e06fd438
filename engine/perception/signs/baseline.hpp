#pragma once

#include <functional>
#include <memory>

#include "engine/perception/signs/crop_classifier.hpp"

namespace placegraph::signs {

// A model of one of the papers' methods, in place of the built-in ones.
struct Baseline {
  std::shared_ptr<const CropClassifier> crops;
  std::function<std::vector<Sign>(const cv::Mat&)> read_frame;  // If it has a way of its own.
};

// Loads what the options ask for. Only placegraph::baselines defines it, so a program that does not
// link that target finds it null, and carries none of the papers' code. The name is for the linker.
extern "C" [[gnu::weak]] void placegraph_load_baseline(const SignOptions& options,
                                                       Baseline& baseline);

}  // namespace placegraph::signs
