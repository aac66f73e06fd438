#pragma once

#include <functional>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

// The shortest paths from one room to all others.
class Paths {
 public:
  using IsOpen = std::function<bool(size_t connection)>;

  // A connection of unknown length gets the building's median length.
  Paths(const Building& building, size_t from, const IsOpen& is_open);

  // In metres. Infinite if there is no way.
  double Length(size_t room) const { return lengths_[room]; }

  // The connections to take, each oriented towards `room`.
  std::vector<Building::Connection> PathTo(size_t room) const;

  double median_length() const { return median_length_; }

 private:
  const Building& building_;
  double median_length_;
  std::vector<double> lengths_;
  std::vector<size_t> last_connection_;
};

}  // namespace placegraph
