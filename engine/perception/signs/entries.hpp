#pragma once

#include <string>
#include <vector>

#include "engine/perception/signs/layout_network.hpp"
#include "placegraph/frame.hpp"

namespace placegraph::signs {

// One destination or notice, before it has a direction.
struct Entry {
  std::vector<int> items;
  std::string pictogram;  // Its symbol's label, if it has one.
  std::string label;      // That, or what its words mean.
  std::string identifier, words;
  double confidence = 0;
  bool can_point = true;    // False for a warning, and for what is closed.
  double label_chance = 0;  // Of its label alone, whatever else it says.
};

// Joins the lines and symbols of one block, which are in reading order.
std::vector<Entry> JoinEntries(const std::vector<int>& block, const std::vector<Item>& items,
                               const Layout& layout);

}  // namespace placegraph::signs
