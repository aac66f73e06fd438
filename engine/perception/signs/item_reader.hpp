#pragma once

#include <vector>

#include "engine/perception/signs/line_reader.hpp"
#include "engine/perception/signs/orientation.hpp"
#include "engine/perception/signs/shapes.hpp"

namespace placegraph::signs {

struct Effort {
  const LineReader* large_reader = nullptr;
  // Look at fewer pixels, screen the shapes, and give the large reader only a few lines.
  bool is_fast = true;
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
  std::vector<Item> ReadMarks(const cv::Mat& image, const std::vector<Mark>& marks,
                              const ShapeNetworks& networks) const;

  Finder finder_;
  PictogramNetwork pictograms_, screen_;
  LineReader small_reader_;
};

}  // namespace placegraph::signs
