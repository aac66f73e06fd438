#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/perception/signs/item.hpp"

namespace placegraph::signs {

// A frame that has been turned so that its writing stands upright, and all that may be on a sign.
struct Candidates {
  cv::Mat image;
  cv::Matx23d to_frame = cv::Matx23d::eye();
  std::vector<Item> items;
  bool is_upright = true;  // False if its writing reads well neither way up.

  // In the frame's own pixels.
  std::array<cv::Point2f, 4> Corners(const Patch& patch) const;
};

// The two steps of a look at an image. Finding alone tells a roll, but not a half turn.
struct Look {
  std::function<std::vector<Mark>(const cv::Mat&)> find;
  std::function<std::vector<Item>(const cv::Mat&, const std::vector<Mark>&)> read;
};

// How surely a reading shows which way round its line is.
double Legibility(std::string_view text, double confidence);

// A level frame takes one look, and a rolled one up to six.
Candidates ReadUpright(const cv::Mat& frame, double scale, const Look& look);

}  // namespace placegraph::signs
