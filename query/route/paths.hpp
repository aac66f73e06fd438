#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

// The shortest paths from one room to all others.
class Paths {
 public:
  enum class Passage { kOpen, kLastResort, kClosed };
  struct Leg : Building::Connection {
    std::optional<Pose> end;
  };
  using PassageOf = std::function<Passage(size_t connection)>;

  // A connection's time counts as the walk that takes as long. With no time, length or positions it
  // gets the building's median length.
  Paths(const Building& building, size_t from, const PassageOf& passage);

  // In metres, and far more if the way takes a last resort. Infinite if there is none.
  double Length(size_t room) const { return lengths_[room]; }

  // The connections to take, each oriented towards `room`, and with any length that is known. With
  // poses, each leg ends where the next room is entered from, and the last one at `goal`, or else
  // in the middle of its room.
  std::vector<Leg> PathTo(size_t room, std::optional<Pose> goal = {}) const;

  double median_length() const { return median_length_; }

 private:
  const Building& building_;
  double median_length_;
  std::vector<double> lengths_;
  std::vector<size_t> last_connection_;
};

}  // namespace placegraph
