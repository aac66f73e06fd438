#include "query/route/paths.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>

#include "graph/map/poses.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

constexpr size_t kNone = SIZE_MAX;
constexpr double kWalkingSpeed = 1.2;      // In metres a second.
constexpr double kLastResortMetres = 1e5;  // More than any detour.

struct Door {
  double length = 0;
  size_t connection = 0;
};
using Doors =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Door>;

struct RecordLastDoor : boost::default_dijkstra_visitor {
  void edge_relaxed(Doors::edge_descriptor door, const Doors& doors) const {
    (*connections)[boost::target(door, doors)] = doors[door].connection;
  }

  std::vector<size_t>* connections;
};

double MedianLength(const Building& building) {
  constexpr double kDefaultMetres = 5;
  std::vector<double> known;
  for (const Building::Connection& link : building.connections) {
    if (const double length = DistanceOf(link, building).value_or(0); length > 0)
      known.push_back(length);
  }
  const auto middle = known.begin() + std::ssize(known) / 2;
  std::ranges::nth_element(known, middle);
  return known.empty() ? kDefaultMetres : *middle;
}

}  // namespace

Paths::Paths(const Building& building, size_t from, const PassageOf& passage)
    : building_(building),
      median_length_(MedianLength(building)),
      lengths_(building.rooms.size()),
      last_connection_(building.rooms.size(), kNone) {
  Doors doors(building.rooms.size());
  for (size_t i = 0; i < building.connections.size(); ++i) {
    const Building::Connection& link = building.connections[i];
    const Passage how = passage(i);
    if (how == Passage::kClosed) continue;
    const double length = link.seconds ? *link.seconds * kWalkingSpeed
                                       : DistanceOf(link, building).value_or(median_length_);
    const Door door = {length + (how == Passage::kLastResort ? kLastResortMetres : 0), i};
    boost::add_edge(link.from, link.to, door, doors);
    if (!link.is_one_way) boost::add_edge(link.to, link.from, door, doors);
  }
  boost::dijkstra_shortest_paths_no_color_map(doors, from,
                                              boost::weight_map(boost::get(&Door::length, doors))
                                                  .distance_map(lengths_.data())
                                                  .distance_inf(static_cast<double>(INFINITY))
                                                  .visitor(RecordLastDoor{{}, &last_connection_}));
}

std::vector<Paths::Leg> Paths::PathTo(size_t room, std::optional<Pose> goal) const {
  const auto middle_of = [&](size_t number) {
    const std::vector<Pose>& poses = building_.rooms[number].poses;
    return poses.empty() ? std::nullopt : std::optional(MiddlePose(poses));
  };
  std::vector<Leg> way;
  for (; last_connection_[room] != kNone; room = way.back().from) {
    Leg& leg = way.emplace_back(Leg{building_.connections[last_connection_[room]]});
    if (leg.to != room) Reverse(leg);
    leg.end = goal ? goal : middle_of(room);
    goal = leg.poses ? std::optional(leg.poses->front()) : std::nullopt;
  }
  std::ranges::reverse(way);
  std::optional<Pose> start = middle_of(room);
  for (Leg& leg : way) {
    if (!leg.distance && start && leg.end) {
      const auto [exit, entry] = leg.poses.value_or(std::array{*start, *leg.end});
      const double length = LengthAlong(building_.rooms[leg.from].poses, *start, exit) +
                            Distance(exit, entry) +
                            LengthAlong(building_.rooms[leg.to].poses, entry, *leg.end);
      leg.distance = std::round(100 * length) / 100;
    }
    leg.distance = DistanceOf(leg, building_);
    start = leg.end;
  }
  return way;
}

}  // namespace placegraph
