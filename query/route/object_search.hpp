#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "query/map/known_rooms.hpp"

namespace placegraph {

// The chance that each room of a map holds an object. `known` must outlive it, and threads may
// share it.
class ObjectSearch {
 public:
  struct Odds {
    double chance = 0;
    const Building::Thing* seen = nullptr;  // It, if it was seen there.
    const Building::Thing* near = nullptr;  // Something there that it often lies near.
    float of_kind = 0;                      // The share of such rooms that have one.
    double share_seen_since = 0;            // Of the room's other things, after `seen`.
  };
  struct Result {
    std::optional<ObjectId> object;  // If the graph knows it.
    std::vector<Odds> rooms;
  };

  explicit ObjectSearch(const KnownRooms& known);

  // `now` is in seconds since 1970.
  Result Search(std::string_view name, double now) const;

 private:
  std::vector<const KnownRooms::Name*> Namesakes(std::string_view name,
                                                 std::optional<ObjectId> object) const;
  void AddExpected(ObjectId object, std::vector<Odds>& rooms) const;
  double HalfLife(std::optional<ObjectId> object) const;

  const KnownRooms& known_;
  std::vector<std::vector<Occurrence>> haunts_;  // Of each name of the map.
  std::vector<std::pair<ObjectId, double>> half_lives_;
};

}  // namespace placegraph
