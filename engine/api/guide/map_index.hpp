#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "graph/map/rooms.hpp"
#include "graph/signs/sign_query.hpp"
#include "query/map/known_rooms.hpp"
#include "query/route/paths.hpp"

namespace placegraph {

// What routes over one map share. `known` must outlive it, and threads may share it.
class MapIndex {
 public:
  // The rooms that a request names. Any of them will do, unless it is ambiguous.
  struct Goal {
    std::string name;
    std::optional<std::vector<size_t>> rooms;  // Nothing if it is no room and no kind of room.
    bool is_ambiguous = false;
  };

  explicit MapIndex(const KnownRooms& known_rooms) : known(known_rooms) {}

  // Throws kNotFound, with suggestions.
  size_t Start(std::string_view name) const;
  Goal FindGoal(std::string_view request) const;

  // Throws kNotFound, naming them, if the rooms in that site have several names. An empty site is
  // any.
  void CheckChoice(std::string_view request, std::span<const size_t> some,
                   std::string_view site) const;
  // The places by the walls of those rooms that have no door.
  std::vector<size_t> Doorsteps(std::span<const size_t> some) const;

  // The room itself, unless only its doorstep is joined to anything.
  size_t WayOut(size_t room) const;

  const KnownRooms& known;
  const RoomIndex rooms{known.building()};
  const WayGraph ways{known.building()};

 private:
  void IndexNames() const;
  std::optional<Goal> FindPublished(const std::string& wanted, bool is_nearest) const;

  struct Name {
    SignMeaning meaning;
    std::string letters, words;
    std::vector<size_t> rooms;
  };

  // Each name of the published places that can be a goal.
  mutable std::once_flag has_names_;
  mutable std::vector<Name> names_;
};

}  // namespace placegraph
