#include "query/map/walked_way.hpp"

#include <algorithm>
#include <cmath>

#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

constexpr double kSameWayMetres = 2;

// The two join the same rooms. They are different ways only if one has steps or is a lift and the
// other not, and there is reason to think that they lie apart.
bool IsSameWay(Building::Connection known, const Building::Connection& walked) {
  const WayKind a = KindOf(known), b = KindOf(walked);
  if (b != WayKind::kUnknown && (a == WayKind::kLift) != (b == WayKind::kLift)) return false;
  if (HasSteps(a) == HasSteps(b) || !known.poses || !walked.poses) return true;
  if (known.from != walked.from) Reverse(known);
  return Distance(known.poses->front(), walked.poses->front()) < kSameWayMetres ||
         Distance(known.poses->back(), walked.poses->back()) < kSameWayMetres;
}

// Poses that have a height would have shown steps.
bool HasRisenGently(const Building::Connection& way, const Building& building) {
  const auto varies = [&](size_t room) {
    const std::vector<Pose>& poses = building.rooms[room].poses;
    return std::ranges::any_of(
        poses, [&](const Pose& pose) { return std::abs(pose.z - poses[0].z) > kMinFlight / 2; });
  };
  return way.poses && (varies(way.from) || varies(way.to));
}

}  // namespace

void AddWalkedWay(Building::Connection way, bool is_measured, Building& building) {
  std::vector<Building::Connection>& links = building.connections;
  const auto known = std::ranges::find_if(links, [&](const Building::Connection& link) {
    return Joins(link, way.from, way.to) && IsSameWay(link, way);
  });
  // Where only steps have led, steps lead again.
  if (known == links.end() && way.kind == WayKind::kUnknown && !HasRisenGently(way, building) &&
      ArePartedBySteps(building, way.from, way.to))
    way.kind = WayKind::kStairs;
  Building::Connection& link = known == links.end() ? links.emplace_back(way) : *known;
  // What the map knows, or the user has said, stands.
  if (link.kind == WayKind::kUnknown) link.kind = way.kind;
  if (way.kind == WayKind::kStairs) {
    if (link.kind == way.kind && link.via.empty()) link.via = NameOf(WayKind::kStairs);
    if (is_measured && !HasSteps(KindOf(link))) link.has_steps = true;
  }
  if (link.from != way.from) Reverse(way);
  if (!link.poses) link.poses = way.poses;
}

}  // namespace placegraph
