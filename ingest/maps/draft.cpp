#include "ingest/maps/draft.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "ingest/core/input.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxWays = 1'000'000;

double ToCentimetres(double metres) { return std::round(100 * metres) / 100; }

}  // namespace

Point Draft::Project(const LonLat& place) {
  if (!(std::abs(place[0]) <= 180 && std::abs(place[1]) < 89))
    Fail(kBadInput, "{}, {} is no longitude and latitude", place[0], place[1]);
  if (!building.origin) building.origin = place;
  const auto [x, y] = ToPlane(place, *building.origin);
  return {ToCentimetres(x), ToCentimetres(y)};
}

size_t Draft::Add(Building::Room room) {
  CheckLimit(building.rooms.size() + 1, kMaxRooms, "the map", "places; choose one `station`");
  building.rooms.push_back(std::move(room));
  return building.rooms.size() - 1;
}

Building::Connection& Draft::Join(size_t from, size_t to, WayKind kind, const std::string& id) {
  constexpr double kStepsPerLevel = 20;
  CheckLimit(building.connections.size() + 1, kMaxWays, "the map", "ways");
  const Building::Room &a = building.rooms[from], &b = building.rooms[to];
  Building::Connection link = {.from = from, .to = to, .kind = kind, .id = id};
  const double levels = a.level && b.level ? *b.level - *a.level : 0;
  link.rise = levels > 0 ? 1 : levels < 0 ? -1 : 0;
  if (a.position && b.position && kind != WayKind::kLift)
    link.distance = ToCentimetres(Apart(*a.position, *b.position));
  link.is_straight = link.distance && !HasSteps(kind);
  if (kind == WayKind::kLift || HasSteps(kind))
    link.seconds = UsualSeconds(kind, link.distance.value_or(0), kStepsPerLevel * std::abs(levels));
  return building.connections.emplace_back(std::move(link));
}

void Draft::LeaveOut(const std::string& what, const std::string& example) {
  Omission& omission = omissions_[what];
  if (omission.count++ == 0) omission.example = Excerpt(example);
}

std::vector<std::string> Draft::Notes() const {
  std::vector<std::string> all = notes;
  for (const auto& [what, omission] : omissions_)
    all.push_back(
        fmt::format("Left out {}: {}, such as {}.", what, omission.count, omission.example));
  return all;
}

Building::Room Waypoint(const std::string& id, const Point& at, std::optional<double> level) {
  return {.name = "point",
          .position = std::array{ToCentimetres(at[0]), ToCentimetres(at[1]), 0.0},
          .level = level,
          .id = id,
          .is_waypoint = true};
}

void MarkEntrance(Building::Room& room) {
  room.is_waypoint = false;
  room.signs.push_back({.label = "exit"});
  AddName(room, "entrance");
}

void AddName(Building::Room& room, const std::string& name) {
  if (!name.empty() && name != room.name &&
      std::ranges::count(room.signs, name, &Building::Notice::words) == 0)
    room.signs.push_back({.label = "words", .words = name});
}

double UsualSeconds(WayKind kind, double metres, double steps) {
  constexpr double kSpeed = 1.2, kWaitForLift = 60, kSecondsPerStep = 1, kLiftShare = 0.2;
  return std::round(metres / kSpeed + (kind == WayKind::kLift ? kWaitForLift + kLiftShare * steps
                                                              : kSecondsPerStep * steps));
}

}  // namespace placegraph
