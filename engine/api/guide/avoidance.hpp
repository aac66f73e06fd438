#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/api/guide/map_index.hpp"

namespace placegraph {

// What a traveller will not pass. That includes the ways that are closed now. `index` must outlive
// it.
class Avoidance {
 public:
  // Each of `avoid` is a room, a kind of room, a kind of way, one named way, or a list of those.
  // Throws kNotFound for anything else, since a typo in "stairs" must not lead to them.
  Avoidance(const MapIndex& index, std::span<const std::string> avoid);

  // They go round a way that may be of an avoided kind, if they can.
  Paths From(size_t start) const { return {index_.ways, start, passage()}; }
  // It refers to this object.
  Paths::PassageOf passage() const;

  // Whether steps are avoided, and that way cannot be said to have none.
  bool MayHaveSteps(const Building::Connection& link) const;

 private:
  bool Close(std::string_view given);
  void CloseKind(WayKind kind);

  const MapIndex& index_;
  const KnownRooms& known_ = index_.known;
  std::vector<bool> is_room_closed_, is_way_closed_;
  bool avoids_steps_ = false;
};

}  // namespace placegraph
