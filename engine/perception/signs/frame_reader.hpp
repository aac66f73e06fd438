#pragma once

#include <vector>

#include "engine/perception/signs/arrow_scope.hpp"
#include "engine/perception/signs/baseline.hpp"
#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/line_reader.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace placegraph::signs {

struct Effort {
  const LineReader* large_reader = nullptr;
  bool is_fast = true;          // Look at fewer pixels, and give the large reader only a few lines.
  bool may_be_close_up = true;  // False if the frame is known to show a whole scene.
};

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
  void GiveDirections(const cv::Mat& frame, std::span<const Item> arrows,
                      std::vector<Item>& items) const;

  Finder finder_;
  PictogramNetwork pictograms_;
  LineReader small_reader_;
  ArrowScope scope_;
  double slope_, shift_;  // Platt scaling, fitted by data/recipes/signs/calibrate.py.
  Baseline baseline_;
};

}  // namespace placegraph::signs
