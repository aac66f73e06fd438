#include "query/route/paths.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>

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

std::vector<Building::Connection> Paths::PathTo(size_t room) const {
  std::vector<Building::Connection> way;
  for (; last_connection_[room] != kNone; room = way.back().from) {
    way.push_back(building_.connections[last_connection_[room]]);
    way.back().distance = DistanceOf(way.back(), building_);
    if (way.back().to != room) std::swap(way.back().from, way.back().to);
  }
  std::ranges::reverse(way);
  return way;
}

}  // namespace placegraph
