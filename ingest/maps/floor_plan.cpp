#include "ingest/maps/floor_plan.hpp"

#include <algorithm>

#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "ingest/core/input.hpp"
#include "ingest/maps/sight_lines.hpp"

namespace placegraph {
namespace {

using enum FloorPlan::Enclosure;

constexpr double kSampleMetres = 0.4, kLongestOutline = 20'000;
constexpr size_t kMaxPointsInArea = 3000, kMaxPairs = 20'000'000, kMaxVertices = 10'000,
                 kMaxOverlaps = 100;

Point PointOf(const Building::Room& room) {
  const auto position = room.position.value_or(std::array<double, 3>());
  return {position[0], position[1]};
}

// Evenly along it, so that a run of them is a length.
Line Samples(const Line& ring) {
  Line samples;
  double next = kSampleMetres / 2;
  for (size_t i = 1; i < ring.size(); ++i) {
    const Point &a = ring[i - 1], &b = ring[i];
    const double length = Apart(a, b);
    while (next < length) {
      samples.push_back(
          {std::lerp(a[0], b[0], next / length), std::lerp(a[1], b[1], next / length)});
      next += kSampleMetres;
    }
    next -= length;
  }
  return samples;
}

bool MayCross(std::span<const std::array<Point, 2>> steps, const Point& a, const Point& b) {
  return std::ranges::any_of(steps, [&](const auto& ends) {
    const auto is_below = [&](const Point& at) { return Apart(at, ends[0]) < Apart(at, ends[1]); };
    return is_below(a) != is_below(b);
  });
}

}  // namespace

std::optional<size_t> FloorPlan::AddArea(Building::Room room, const std::vector<Line>& rings,
                                         Enclosure enclosure, WayKind floor) {
  double length = 0;
  size_t vertices = 0;
  for (const Line& ring : rings) {
    vertices += ring.size();
    for (size_t i = 0; i < ring.size(); ++i) length += Apart(ring[i], ring[(i + 1) % ring.size()]);
  }
  const std::optional<Polygon> polygon =
      length < kLongestOutline && vertices < kMaxVertices ? Polygon::Of(rings) : std::nullopt;
  if (!polygon) {
    draft_.LeaveOut("areas with no size, or too large for a building", room.id);
    return std::nullopt;
  }
  const double level = room.level.value_or(0);
  levels_[level].areas.Add(polygon->bounds(), areas_.size());
  Area& area = areas_.emplace_back(Area{*polygon, level, enclosure, floor});
  if (enclosure == kBlocked) return std::nullopt;
  room.outline = polygon->rings()[0];
  return area.room = draft_.Add(std::move(room));
}

void FloorPlan::AddWall(double level, Line wall) {
  levels_[level].walls.Add(BoundsOf(wall), walls_.size());
  walls_.push_back(std::move(wall));
}

void FloorPlan::AddSteps(double level, const Point& a, const Point& b) {
  for (const size_t area : AreasAt(level, {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}, 0))
    areas_[area].steps.push_back({a, b});
}

// The smallest first.
std::vector<size_t> FloorPlan::AreasAt(double level, const Point& point, double reach) const {
  if (!levels_.contains(level)) return {};
  std::vector<size_t> found = levels_.at(level).areas.Near({point, point}, reach);
  std::erase_if(found, [&](size_t area) { return !areas_[area].polygon.IsNear(point, reach); });
  CheckLimit(found.size(), kMaxOverlaps, "one spot", "areas");
  std::ranges::stable_sort(found, {}, [&](size_t area) { return areas_[area].polygon.area(); });
  return found;
}

std::optional<size_t> FloorPlan::RoomAt(double level, const Point& point, double reach) const {
  const std::vector<size_t> found = AreasAt(level, point, reach);
  if (found.empty() || areas_[found[0]].enclosure == kBlocked) return std::nullopt;
  return areas_[found[0]].room;
}

std::vector<double> FloorPlan::LevelsAt(const Point& point, double reach) const {
  std::vector<double> found;
  for (const auto& [level, index] : levels_) {
    if (Touches(level, point, reach)) found.push_back(level);
  }
  return found;
}

void FloorPlan::Attach(size_t place, Joint joint) {
  const Point point = PointOf(draft_[place]);
  const double reach = joint == Joint::kDoor ? kAtDoor : kTouching;
  for (const size_t number : AreasAt(draft_[place].level.value_or(0), point, reach)) {
    Area& area = areas_[number];
    const bool is_on_edge = area.polygon.DistanceToEdge(point) <= reach;
    const bool is_enclosed = area.enclosure != kOpen && !is_on_edge;
    const bool is_lift = area.enclosure == kWalled && draft_[place].scene == "elevator/interior" &&
                         draft_[area.room].scene == draft_[place].scene;
    const bool joins = joint == Joint::kOnEdge ? area.enclosure == kOpen && is_on_edge
                                               : joint == Joint::kDoor || area.enclosure == kOpen ||
                                                     is_enclosed || is_lift;
    if (area.enclosure != kBlocked && joins) {
      area.portals.push_back({place, joint == Joint::kDoor});
    }
    if (is_enclosed) break;
  }
}

// A larger room round an area is no obstacle in it.
bool FloorPlan::Obstructs(const Area& other, const Area& area) {
  if (&other == &area || (other.enclosure == kOpen && other.floor == WayKind::kLevel)) return false;
  const auto is_inside = [&](const Point& corner) {
    return other.polygon.IsNear(corner, kTouching);
  };
  return other.polygon.area() < area.polygon.area() ||
         !std::ranges::all_of(area.polygon.rings()[0], is_inside);
}

// The other areas that one can step into, from that point on an open area's edge.
std::vector<size_t> FloorPlan::OpenAcross(size_t area, const Point& point) const {
  const Area& own = areas_[area];
  for (const size_t wall : levels_.at(own.level).walls.Near({point, point}, kAtDoor)) {
    if (DistanceToLine(point, walls_[wall]) < kAtDoor) return {};
  }
  std::vector<size_t> open;
  for (const size_t number : AreasAt(own.level, point, kTouching)) {
    const Area& other = areas_[number];
    if (number == area) continue;
    if (other.enclosure != kOpen && Obstructs(other, own)) return {};
    const bool is_in_room =
        other.enclosure == kWalled && other.polygon.DistanceToEdge(point) > kAtDoor;
    // An edge that both have is taken from the first.
    const bool is_shared = other.polygon.DistanceToEdge(point) <= kTouching;
    if (is_in_room || (other.enclosure == kOpen && !(is_shared && number < area)))
      open.push_back(number);
  }
  return open;
}

void FloorPlan::AddOpenings(size_t area) {
  constexpr size_t kNarrowest = 2, kWidest = 25;  // In samples.
  const std::string id = draft_[areas_[area].room].id;
  size_t count = 0;
  for (const Line& ring : areas_[area].polygon.rings()) {
    const Line samples = Samples(ring);
    std::map<size_t, size_t> runs;  // For each neighbour, the sample at which it began.
    for (size_t i = 0; i <= samples.size(); ++i) {
      const std::vector<size_t> open =
          i < samples.size() ? OpenAcross(area, samples[i]) : std::vector<size_t>();
      std::erase_if(runs, [&](const auto& run) {
        const auto [other, first] = run;
        if (std::ranges::count(open, other) > 0 && i - first < kWidest) return false;
        if (i - first < kNarrowest) return true;
        const size_t place = draft_.Add(Waypoint(fmt::format("{}:opening{}", id, ++count),
                                                 samples[(first + i - 1) / 2], areas_[area].level));
        for (const size_t side : {area, other}) areas_[side].portals.push_back({place});
        return true;
      });
      for (const size_t other : open) runs.emplace(other, i);
    }
  }
}

// A room with no door on the map can still be walked to, as far as its wall.
void FloorPlan::AddDoorstep(size_t room) {
  const Area& area = areas_[room];
  std::map<size_t, Line> beside;
  for (const Point& point : Samples(area.polygon.rings()[0])) {
    const std::vector<size_t> found = AreasAt(area.level, point, kTouching);
    const auto is_other_room = [&](size_t other) {
      return other != room && areas_[other].enclosure != kOpen;
    };
    if (std::ranges::any_of(found, is_other_room)) continue;
    for (const size_t other : found) {
      if (other != room) beside[other].push_back(point);
    }
  }
  if (beside.empty()) return;
  const auto& [hall, points] =
      *std::ranges::max_element(beside, {}, [](auto& each) { return each.second.size(); });
  Building::Room doorstep =
      Waypoint(DoorstepId(draft_[area.room].id), points[points.size() / 2], area.level);
  doorstep.name = "wall of " + draft_[area.room].name;
  areas_[hall].portals.push_back({draft_.Add(std::move(doorstep))});
}

void FloorPlan::WalkThrough(const Area& area) {
  const Level& level = levels_.at(area.level);
  std::vector<const Polygon*> obstacles;
  for (const size_t other : level.areas.Near(area.polygon.bounds(), 0)) {
    if (Obstructs(areas_[other], area)) obstacles.push_back(&areas_[other].polygon);
  }
  std::vector<const Line*> walls;
  for (const size_t wall : level.walls.Near(area.polygon.bounds(), 0))
    walls.push_back(&walls_[wall]);
  const FreeSpace space(area.polygon, std::move(obstacles), walls);
  const std::string id = draft_[area.room].id;
  const bool bars_wheelchairs = draft_[area.room].bars_wheelchairs;
  std::vector<Point> points;
  std::vector<size_t> places;
  const auto add_place = [&](const Point& at) {
    return draft_.Add(Waypoint(fmt::format("{}:{}", id, places.size()), at, area.level));
  };

  const std::optional<Point> middle = space.Middle();
  draft_[area.room].position =
      Waypoint("", middle.value_or(area.polygon.rings()[0][0]), {}).position;
  if (middle) points.push_back(*middle), places.push_back(area.room);
  for (const auto [place, is_door] : area.portals) {
    const Point at = PointOf(draft_[place]);
    const std::optional<Point> near = space.Foothold(at);
    // A door in a wall that parts one area opens to both sides.
    for (const auto& foothold :
         {near, near && is_door && near != at ? space.Foothold(at, near) : std::nullopt}) {
      if (!foothold) continue;
      const bool is_plain = foothold == at && !is_door && !draft_[place].bars_wheelchairs;
      points.push_back(*foothold);
      places.push_back(is_plain ? place : add_place(*foothold));
      if (!is_plain)
        draft_.Join(place, places.back(), is_door ? WayKind::kDoor : WayKind::kLevel,
                    draft_[place].id);
    }
  }
  const size_t ends = points.size();
  if (ends < 2) return;
  std::ranges::copy(space.Corners(), std::back_inserter(points));
  CheckLimit(points.size(), kMaxPointsInArea, id, "doors and corners");
  CheckLimit(pairs_ += points.size() * points.size() / 2, kMaxPairs, "the map",
             "pairs of doors and corners");
  places.resize(points.size(), SIZE_MAX);
  for (const auto& [a, b] : SightLines(space, points, ends)) {
    for (const size_t end : {a, b}) {
      if (places[end] == SIZE_MAX)
        places[end] = draft_.Add(Waypoint(fmt::format("{}:{}", id, end), points[end], area.level));
    }
    if (places[a] == places[b]) continue;
    const bool may_have_steps =
        area.floor == WayKind::kLevel && MayCross(area.steps, points[a], points[b]);
    Building::Connection& link =
        draft_.Join(places[a], places[b], may_have_steps ? WayKind::kUnknown : area.floor, id);
    // The steps' own line is to be preferred, since it is announced.
    if (may_have_steps)
      link.seconds = 3 * UsualSeconds(WayKind::kStairs, link.distance.value_or(0), 0);
    link.bars_wheelchairs = bars_wheelchairs;
    // Nobody wants to be led through a shop or an office to save a few metres.
    if (area.enclosure == kWalled && !may_have_steps)
      link.seconds = 3 * UsualSeconds(area.floor, link.distance.value_or(0), 0);
  }
}

void FloorPlan::Finish() {
  for (size_t i = 0; i < areas_.size(); ++i) {
    if (areas_[i].enclosure == kOpen) AddOpenings(i);
  }
  for (size_t i = 0; i < areas_.size(); ++i) {
    const Area& area = areas_[i];
    if (area.enclosure == kWalled && !draft_[area.room].is_waypoint &&
        std::ranges::none_of(area.portals, [&](Portal portal) {
          return portal.is_door || draft_[portal.place].is_waypoint;
        }))
      AddDoorstep(i);
  }
  for (const Area& area : areas_) {
    if (area.enclosure != kBlocked) WalkThrough(area);
  }
}

}  // namespace placegraph
