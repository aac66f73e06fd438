#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/perception/signs/orientation.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// Which of a frame's items are true, and how they belong together. Every number is a chance.
struct Layout {
  struct Scores {
    float exists = 0;    // It is a whole line, symbol or arrow.
    float is_right = 0;  // It also says what was read.
    float on_sign = 0;
    float crossed_out = 0;
    float has_arrow = 0;  // Some arrow governs it, whether or not that was found.
  };

  std::vector<Scores> scores;  // For each item.
  // For each pair. An entry is one destination, such as a runner, "Sortie" and "3". A block is one
  // message: an arrow with all that it governs, or a plate.
  cv::Mat1f governs, same_entry, same_block;
};

// Judges all of a frame's items together, from how they read, lie and look. Threads may share one.
class LayoutNetwork {
 public:
  explicit LayoutNetwork(const Runtime& runtime);

  Layout Run(const Candidates& found) const;

 private:
  Session session_;
};

}  // namespace placegraph::signs
