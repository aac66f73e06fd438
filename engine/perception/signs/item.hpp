#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/perception/signs/finder.hpp"
#include "graph/signs/writing.hpp"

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
  Writing writing;  // Of a text. Set it with SetText.

  void SetText(std::string text) { writing = ParseWriting(says = std::move(text)); }
};

// From this confidence on, an item is taken to fill its place, even if it is not sure enough to
// say.
constexpr double kLikely = 0.6;
// Below this chance, an arrow is not even held to be possible.
constexpr double kLeastDoubt = 0.1;

// Of items that overlap, keeps the one that ranks highest.
template <typename Rank>
void KeepBestOfEachPlace(std::vector<Item>& items, const Rank& rank) {
  std::ranges::stable_sort(items, std::greater(), rank);
  std::vector<Item> kept;
  for (Item& item : items) {
    const auto hides_it = [&](const Item& other) { return MostlyOverlap(item.patch, other.patch); };
    if (std::ranges::none_of(kept, hides_it)) kept.push_back(std::move(item));
  }
  items = std::move(kept);
}

}  // namespace placegraph::signs
