#pragma once

#include <vector>

#include "engine/perception/signs/patch.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// Something on a sign, found but not yet read.
struct Mark {
  enum class Kind { kText, kSymbol, kArrow };

  Kind kind = Kind::kText;
  Patch patch;  // For text, from the baseline to the top of the capitals.
  double score = 0;
  double on_sign = 1;  // The chance that it is a sign's, and not an advert's or a lift's display.
  double crossed_out = 0;
  double scale = 1;         // Of the copy of the frame in which it was found.
  bool is_stacked = false;  // A column of characters. Its patch is upright.
  // It is more than was found: several lines, or a symbol with its surround.
  bool is_joined = false;
};

// Finds lines of text, symbols and arrows. Threads may share one.
class Finder {
 public:
  explicit Finder(const Runtime& runtime);

  // Looks at a copy whose longer side is at most `side`, and for large marks at smaller ones. Marks
  // may overlap, since one thing can be seen in several ways.
  std::vector<Mark> Find(const cv::Mat& frame, int side) const;

 private:
  std::vector<Mark> FindAt(const cv::Mat& frame, double scale) const;

  Session session_;
};

}  // namespace placegraph::signs
