#pragma once

#include <vector>

#include "engine/perception/signs/baseline.hpp"
#include "engine/perception/signs/item_reader.hpp"
#include "engine/perception/signs/layout_network.hpp"

namespace placegraph::signs {

// From a frame to its signs. Threads may share one.
class FrameReader {
 public:
  // `options.runtime` is not used.
  FrameReader(const SignOptions& options, const Runtime& runtime);

  std::vector<Sign> Read(const cv::Mat& frame, const Effort& effort = {}) const;

  // The pictograms that an image of one sign may show. Its words settle a doubtful one.
  Ranking RankCrop(const cv::Mat& crop) const;

  // The user's own classifier, which takes the place of the built-in ones. May be null.
  const CropClassifier* own_classifier() const { return baseline_.crops.get(); }

 private:
  ItemReader items_;
  LayoutNetwork layout_;
  Baseline baseline_;
};

}  // namespace placegraph::signs
