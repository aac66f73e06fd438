#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/map/geography.hpp"
#include "placegraph/building.hpp"

namespace placegraph {

// A published map while it is read. Every room and connection has an id, and names may repeat.
class Draft {
 public:
  explicit Draft(std::optional<LonLat> origin) { building.origin = origin; }

  // The first place becomes the origin, unless there is one. Throws kBadInput if it is no place on
  // Earth.
  Point Project(const LonLat& place);

  // Returns its index. Throws kBadInput past the limit.
  size_t Add(Building::Room room);
  Building::Room& operator[](size_t room) { return building.rooms[room]; }

  // A straight way between two places that have positions, or a ride. The result lasts until the
  // next call.
  Building::Connection& Join(size_t from, size_t to, WayKind kind, const std::string& id);

  // `what` is a plural, such as "doors that touch no room".
  void LeaveOut(const std::string& what, const std::string& example);

  // Those, each as a sentence, and what was left out.
  std::vector<std::string> Notes() const;

  Building building;
  std::vector<std::string> notes;

 private:
  struct Omission {
    size_t count = 0;
    std::string example;
  };

  std::map<std::string, Omission> omissions_;
};

Building::Room Waypoint(const std::string& id, const Point& at, std::optional<double> level);

// So that a request for an exit, or for a way in, finds it.
void MarkEntrance(Building::Room& room);

// Another name, by which it is sought and which a sign may give it.
void AddName(Building::Room& room, const std::string& name);

// How long a way takes, where its source does not say.
double UsualSeconds(WayKind kind, double metres, double steps);

// A wheelchair climbs 1 in 12 at most, and needs this width in metres.
inline constexpr double kSteepestForWheelchairs = 0.084, kNarrowestForWheelchairs = 0.8;

}  // namespace placegraph
