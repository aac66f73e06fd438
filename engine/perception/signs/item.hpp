#pragma once

#include <string>
#include <vector>

#include "engine/perception/signs/finder.hpp"

namespace placegraph::signs {

// A mark that has been read.
struct Item : Mark {
  struct Way {
    std::string direction;
    double chance = 0;
  };

  std::string says;       // A text, a label or a direction. Empty if it is unknown.
  double confidence = 0;  // That it is there, and says that.
  std::vector<Way> ways;  // Where it surely points.
  bool may_point = false;
};

}  // namespace placegraph::signs
