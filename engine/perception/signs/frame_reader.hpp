#pragma once

#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/line_reader.hpp"
#include "engine/perception/signs/pictogram_network.hpp"
#include "engine/perception/signs/reach.hpp"

namespace placegraph::signs {

struct Effort {
  const LineReader* large_reader = nullptr;
  bool is_hurried = true;       // Look at fewer pixels, and give the large reader only a few lines.
  bool may_be_close_up = true;  // False if the frame is known to show a whole scene.
};

// From a frame to its signs. Threads may share one.
class FrameReader {
 public:
  // `own` names the pictograms in place of the built-in classifier, if it is not null.
  std::vector<Sign> Read(const cv::Mat& frame, const Effort& effort,
                         const CropClassifier* own) const;

  // The pictograms that an image of one sign may show. Its words settle a doubtful one.
  Ranking RankCrop(const cv::Mat& crop) const;

 private:
  void GiveDirections(const cv::Mat& frame, std::span<const Item> arrows,
                      std::vector<Item>& items) const;

  Finder finder_;
  PictogramNetwork pictograms_;
  LineReader small_reader_ = LineReader::Builtin();
  Reach reach_;
};

}  // namespace placegraph::signs
