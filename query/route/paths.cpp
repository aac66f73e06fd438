#include "query/route/paths.hpp"

#include <algorithm>
#include <cmath>

#include "graph/map/poses.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

constexpr double kWalkingSpeed = 1.2;  // In metres a second.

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

WayGraph::WayGraph(const Building& map)
    : building(map), arcs(map.rooms.size()), median_length(MedianLength(map)) {
  for (const Building::Connection& link : map.connections) {
    arcs[link.from].push_back({link.to, lengths.size(), true});
    arcs[link.to].push_back({link.from, lengths.size(), false});
    lengths.push_back(link.seconds ? *link.seconds * kWalkingSpeed
                                   : DistanceOf(link, map).value_or(median_length));
  }
}

double Paths::Length(const WayGraph& graph, const Arc& arc, const PassageOf& passage) {
  if (!arc.is_forward && graph.building.connections[arc.way].is_one_way) return INFINITY;
  const Passage how = passage(arc.way, arc.to);
  if (how == Passage::kClosed) return INFINITY;
  return graph.lengths[arc.way] + (how == Passage::kLastResort ? kLastResortMetres : 0);
}

Paths::Paths(const WayGraph& graph, size_t from, const PassageOf& passage)
    : graph_(&graph), tree_(graph.arcs, {&from, 1}, [&](size_t, const Arc& arc) {
        return Length(graph, arc, passage);
      }) {}

Paths::Paths(const WayGraph& graph, std::span<const size_t> goals, const PassageOf& passage)
    : graph_(&graph), tree_(graph.arcs, goals, [&](size_t from, const Arc& arc) {
        return Length(graph, {from, arc.way, !arc.is_forward}, passage);
      }) {}

std::vector<Paths::Leg> Paths::PathTo(size_t room, std::optional<Pose> goal) const {
  std::vector<Arc> arcs;
  for (; tree_.last[room].arc; room = tree_.last[room].from) arcs.push_back(*tree_.last[room].arc);
  std::ranges::reverse(arcs);
  return ToLegs(arcs, goal);
}

std::vector<Paths::Leg> Paths::PathFrom(size_t room, const Arc* first) const {
  std::vector<Arc> arcs;
  if (first) room = arcs.emplace_back(*first).to;
  while (const Arc* back = tree_.last[room].arc)
    room = arcs.emplace_back(Arc{tree_.last[room].from, back->way, !back->is_forward}).to;
  return ToLegs(arcs, {});
}

bool Paths::LeadsThrough(size_t room, size_t other) const {
  while (room != other && tree_.last[room].arc) room = tree_.last[room].from;
  return room == other;
}

std::vector<Paths::Leg> Paths::ToLegs(std::span<const Arc> arcs, std::optional<Pose> goal) const {
  const Building& building = graph_->building;
  const auto middle_of = [&](size_t number) {
    const std::vector<Pose>& poses = building.rooms[number].poses;
    return poses.empty() ? std::nullopt : std::optional(MiddlePose(poses));
  };
  std::vector<Leg> way(arcs.size());
  for (size_t i = arcs.size(); i-- > 0;) {
    Leg& leg = way[i] = {building.connections[arcs[i].way], {}, arcs[i].way};
    if (!arcs[i].is_forward) Reverse(leg);
    leg.end = goal ? goal : middle_of(leg.to);
    goal = leg.poses ? std::optional(leg.poses->front()) : std::nullopt;
  }
  std::optional<Pose> start = way.empty() ? std::nullopt : middle_of(way[0].from);
  for (Leg& leg : way) {
    if (!leg.distance && leg.id.empty() && start && leg.end) {
      const auto [exit, entry] = leg.poses.value_or(std::array{*start, *leg.end});
      const double length = LengthAlong(building.rooms[leg.from].poses, *start, exit) +
                            Distance(exit, entry) +
                            LengthAlong(building.rooms[leg.to].poses, entry, *leg.end);
      leg.distance = std::round(100 * length) / 100;
    }
    // A published vertex has no heading, so a robot keeps the one that it arrives with.
    if (leg.is_straight && start && leg.end)
      leg.end->yaw = std::atan2(leg.end->y - start->y, leg.end->x - start->x);
    leg.distance = DistanceOf(leg, building);
    start = leg.end;
  }
  return way;
}

}  // namespace placegraph
