#pragma once

#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/line_reader.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace placegraph::signs {

struct Effort {
  const LineReader* large_reader = nullptr;
  bool is_fast = true;  // Look at fewer pixels, and give the large reader only a few lines.
};

// A frame that has been turned so that its writing stands upright, and all that may be on a sign.
struct Candidates {
  cv::Mat image;
  cv::Matx23d to_frame = cv::Matx23d::eye();
  std::vector<Item> items;
  bool is_upright = true;  // False if its writing reads well neither way up.

  // In the frame's own pixels.
  std::array<cv::Point2f, 4> Corners(const Patch& patch) const;
};

// Finds a frame's lines, symbols and arrows, and reads each. Threads may share one.
class ItemReader {
 public:
  explicit ItemReader(const Runtime& runtime);

  // `own`, if it is not null, names the symbols.
  Candidates Read(const cv::Mat& frame, const Effort& effort,
                  const CropClassifier* own = nullptr) const;

  const PictogramNetwork& pictograms() const { return pictograms_; }

 private:
  Candidates ReadAt(Candidates turned, const std::vector<Mark>& marks,
                    const CropClassifier* own) const;
  Item ReadLine(const cv::Mat& image, const Mark& mark) const;
  bool MayLackMinus(const Candidates& found, const Item& line) const;
  void TryFlips(const cv::Mat& image, Item& line) const;

  Finder finder_;
  PictogramNetwork pictograms_;
  LineReader small_reader_;
};

}  // namespace placegraph::signs
