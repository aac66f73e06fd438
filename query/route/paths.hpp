#pragma once

#include <functional>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

// The shortest ways from one room to all others.
class Paths {
 public:
  using IsOpen = std::function<bool(size_t connection)>;

  // A connection of unknown length counts as the usual one of the building.
  Paths(const Building& building, size_t from, const IsOpen& is_open);

  // In metres. Infinite if there is no way.
  double Length(size_t room) const { return lengths_[room]; }

  // The connections to take, each turned to lead on.
  std::vector<Building::Connection> WayTo(size_t room) const;

  double usual_length() const { return usual_length_; }

 private:
  const Building& building_;
  double usual_length_;
  std::vector<double> lengths_;
  std::vector<size_t> last_connection_;
};

}  // namespace placegraph
