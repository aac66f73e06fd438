#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "query/map/known_rooms.hpp"

namespace placegraph {

// Estimates which rooms of a map hold an object. `known` must outlive it, and threads may share it.
class ObjectSearch {
 public:
  struct Estimate {
    double chance = 0;
    std::optional<Building::Thing> seen;    // Its last sighting there, if any.
    const Building::Thing* near = nullptr;  // An object there that often occurs with it.
    float scene_chance = 0;                 // The share of such rooms that have one.
    double share_seen_since = 0;            // The share of the room's other objects seen later.
    bool looks_so = false;                  // A view shows something like it, though not surely.
  };
  struct Result {
    std::optional<ObjectId> object;  // If the graph knows it.
    std::vector<Estimate> rooms;
  };

  explicit ObjectSearch(const KnownRooms& known);

  // `now` is in seconds since 1970. `thing` is the name's embedding, or empty.
  Result Search(std::string_view name, std::span<const float> thing, double now) const;

 private:
  std::vector<const KnownRooms::Name*> MatchingNames(std::string_view name,
                                                     std::optional<ObjectId> object) const;
  void AddExpected(ObjectId object, std::vector<Estimate>& rooms) const;
  void AddViews(std::string_view name, std::span<const float> thing,
                std::vector<Estimate>& rooms) const;
  double HalfLife(std::optional<ObjectId> object) const;

  const KnownRooms& known_;
  std::vector<std::vector<Occurrence>> profiles_;  // For each object name of the map.
  std::vector<std::pair<ObjectId, double>> half_lives_;
};

}  // namespace placegraph
