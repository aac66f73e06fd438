#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/perception/signs/line_reader.hpp"

namespace placegraph::signs {

struct LineReaders {
  const LineReader* small = nullptr;
  const LineReader* large = nullptr;  // May be null.
  bool is_fast = true;                // The large one gets only a few lines.
};

// What the frame's edge may have cut from "14306" or "No exit" cannot be known.
bool IsCut(const Patch& line, int frame_width);

// Reads the lines of text among `marks`. One that cannot be read says nothing.
std::vector<Item> ReadLines(const cv::Mat& frame, std::span<const Mark> marks,
                            const LineReaders& readers);

// The finder may miss the minus of "-1", or a faint first digit. So looks on each side that is
// free.
void CompleteNumbers(const cv::Mat& frame, std::span<const Item> shapes, const LineReaders& readers,
                     std::vector<Item>& lines);

}  // namespace placegraph::signs
