#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "query/map/walk_log.hpp"

namespace placegraph {

// Finds where a walk's views change for good, as they do at a door: the cuts that leave the least
// variance within the parts, at a price for each. None falls where the camera only turns.
class ViewChanges {
 public:
  using Moments = std::span<const Moment>;

  explicit ViewChanges(Moments walk);

  // Of a stretch of that walk.
  bool CanCut(Moments run) const;
  std::vector<Moments> Cut(Moments run, float price, double shortest_seconds) const;

 private:
  // The moments between two moves.
  struct Spot {
    size_t begin = 0;
    std::vector<float> sum;  // Of its keyframes, each weighted by how new it was.
    float weight = 0;
  };

  const Building::View* ViewOf(const Moment& moment) const;
  std::vector<Spot> SpotsOf(Moments run) const;

  std::string_view model_;
  std::vector<float> centre_;
};

}  // namespace placegraph
