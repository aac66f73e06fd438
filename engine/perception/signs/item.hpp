#pragma once

#include <string>

#include "engine/perception/signs/finder.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph::signs {

// A mark that has been read. It is only a candidate, until the layout network has scored it.
struct Item : Mark {
  // A text, a label or a direction. Empty if nothing was read.
  std::string says;
  Writing writing;  // Of a text.

  // By the network that read it.
  double confidence = 0;
  // By a second look: the small reader's at a line, or the classifier's at more of a shape.
  double second_confidence = 0;
  int agreement = 0;  // 1 if both readers read the same in a line, and -1 if they differ.
  // That a line has letters which the large reader lacks, or that a shape is none.
  double foreign = 0;
  double upside_down = 0;
  double mirrored = 0;
  double contrast = 0;         // The deviation of its pixels.
  bool may_turn_back = false;  // An arrow that was read as another may be a U-turn.
  bool has_han = false;
  bool needs_large_reader = false;

  bool is_text() const { return kind == Kind::kText; }
};

}  // namespace placegraph::signs
