#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "ingest/maps/draft.hpp"
#include "ingest/maps/floor.hpp"

namespace placegraph {

// Finds the ways through rooms and halls that are drawn as polygons. Open areas join where they
// touch, and a room joins others only at its doors.
class FloorPlan {
 public:
  enum class Enclosure { kOpen, kWalled, kBlocked };
  // How a place joins the areas of its level.
  enum class Joint {
    kDoor,     // To those on either side.
    kOnFloor,  // To the one that it stands in, or to the open ones that it touches.
    kOnEdge,   // Only to open ones whose edge it is on.
  };

  explicit FloorPlan(Draft& draft) : draft_(draft) {}

  // `room` has a level, and `floor` is the kind of the ways in it. Returns the room's index, unless
  // it is blocked or has no shape. Its position is set by Finish().
  std::optional<size_t> AddArea(Building::Room room, const std::vector<Line>& rings,
                                Enclosure enclosure, WayKind floor = WayKind::kLevel);
  void AddWall(double level, Line wall);
  // Steps from `a` to `b`, which are drawn as a line within one level. The map does not say how far
  // they reach to either side, so in their area no way from one side to the other is surely level.
  void AddSteps(double level, const Point& a, const Point& b);

  // The room of the smallest area within `reach`, if that is not blocked.
  std::optional<size_t> RoomAt(double level, const Point& point, double reach) const;

  bool Touches(double level, const Point& point, double reach) const {
    return !AreasAt(level, point, reach).empty();
  }

  std::vector<double> LevelsAt(const Point& point, double reach) const;

  // Call it after all areas are added.
  void Attach(size_t place, Joint joint);

  void Finish();

  // In metres. Outlines that are meant to meet are drawn this exactly.
  static constexpr double kTouching = 0.2, kAtDoor = 0.4;

 private:
  struct Portal {
    size_t place = 0;
    bool is_door = false;
  };
  struct Area {
    Polygon polygon;
    double level = 0;
    Enclosure enclosure = Enclosure::kOpen;
    WayKind floor = WayKind::kLevel;
    size_t room = 0;
    std::vector<Portal> portals;
    std::vector<std::array<Point, 2>> steps;
  };
  struct Level {
    BoxIndex areas, walls;
  };

  std::vector<size_t> AreasAt(double level, const Point& point, double reach) const;
  static bool Obstructs(const Area& other, const Area& area);
  std::vector<size_t> OpenAcross(size_t area, const Point& point) const;
  void AddOpenings(size_t area);
  void AddDoorstep(size_t room);
  void WalkThrough(const Area& area);

  Draft& draft_;
  std::deque<Area> areas_;
  std::vector<Line> walls_;
  std::map<double, Level> levels_;
  size_t pairs_ = 0;
};

}  // namespace placegraph
