#include "query/map/stays.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "graph/map/ways.hpp"
#include "query/map/plates.hpp"

namespace placegraph {
namespace {

// Stairs seen this many seconds before or after a move may be part of it. They leave the view as
// they are climbed, hence the longer time before.
constexpr double kStairsBefore = 4, kStairsAfter = 1;
// A plate names a room if it is seen this many seconds before or after entering.
constexpr double kPlateBefore = 6, kPlateAfter = 1.5;
// On stairs, only time on the move counts: to stand and look at them is no ride.
constexpr double kMinRideSeconds = 1.99;

// Other rooms' plates hang in these.
bool IsPassage(std::string_view scene) {
  return scene.ends_with("corridor") || scene.ends_with("lobby") || scene == "hallway" ||
         scene == "entrance_hall" || RideIn(scene) != WayKind::kLevel;
}

// Those after one time, and up to another.
std::span<const Moment> MomentsBetween(std::span<const Moment> moments, double after,
                                       double until) {
  return {std::ranges::upper_bound(moments, std::min(after, until), {}, &Moment::time),
          std::ranges::upper_bound(moments, until, {}, &Moment::time)};
}

WayKind RideOf(const Visit& visit) {
  const WayKind kind = RideIn(visit.scene);
  double seconds = 0;
  for (const Moment& moment : visit.moments)
    seconds += moment.has_moved || kind != WayKind::kStairs ? moment.seconds : 0;
  return seconds >= kMinRideSeconds ? kind : WayKind::kLevel;
}

void FindWayIn(std::span<const Moment> walk, const Stay& last, Stay& stay) {
  // What was in view on the way into the last room is no part of the way out.
  const auto since = MomentsBetween(walk, last.start() + kStairsAfter, stay.start() + kStairsAfter);
  const bool is_on_steps = HasSteps(RideIn(last.scene)) || HasSteps(RideIn(stay.scene));
  if (!stay.follows_climb &&
      (is_on_steps || ShowsStairsOnWay(since, last.last_shown, stay.start())))
    stay.way_in = WayKind::kStairs;
}

// When the way to a door began. To wait at the door does not count.
double ApproachOf(std::span<const Moment> walk, double entered) {
  constexpr double kLongestWait = 120;
  double began = entered - kPlateBefore;
  for (const Moment& moment :
       MomentsBetween(walk, entered - kLongestWait, entered) | std::views::reverse) {
    if (moment.time <= began) break;
    began -= moment.has_moved ? 0 : moment.seconds;
  }
  return began;
}

// The last plate that was in view at each door. It names one room at most.
void FindPlates(std::span<const Moment> walk, std::span<Stay> stays) {
  double used_until = -1;
  for (Stay& stay : stays) {
    if (IsPassage(stay.scene)) continue;
    const double from = std::max(used_until, ApproachOf(walk, stay.start()));
    for (const Moment& moment : MomentsBetween(walk, from, stay.start() + kPlateAfter)) {
      if (moment.follows_break && moment.time <= stay.start()) stay.plate.reset();
      if (!moment.plates.empty()) stay.plate = moment.plates[0];
    }
    if (stay.plate) used_until = stay.start() + kPlateAfter;
  }
}

// A floor's number holds from where it was read, and the first one also for the rooms before it,
// as far as the nearest place where the floor may have changed.
void FindFloors(std::span<Stay> stays) {
  size_t first = 0;
  std::optional<double> floor;
  for (size_t i = 0; i < stays.size(); ++i) {
    Stay& stay = stays[i];
    if (stay.follows_break || stay.follows_gap || stay.follows_climb) first = i, floor.reset();
    if (stay.ride != WayKind::kLevel) {
      first = i + 1, floor.reset();
      continue;
    }
    for (const Moment& moment : stay.moments) floor = moment.floor ? moment.floor : floor;
    stay.floor = floor;
    for (; floor && first <= i; ++first) stays[first].floor = floor;
  }
}

}  // namespace

bool ShowsStairsOnWay(std::span<const Moment> moments, double left, double entered) {
  return std::ranges::any_of(MomentsBetween(moments, left - kStairsBefore, entered + kStairsAfter),
                             &Moment::shows_stairs);
}

std::vector<Stay> FindStays(std::span<const Moment> walk) {
  std::vector<Stay> stays;
  Stay next;
  for (const Visit& visit : CutIntoVisits(walk)) {
    next.follows_break = next.follows_break || visit.moments[0].follows_break;
    next.follows_gap = next.follows_gap || FollowsGap(visit.moments[0]);
    next.follows_climb = next.follows_climb || visit.climb != WayKind::kLevel;
    if (visit.climb != WayKind::kLevel && next.way_in != WayKind::kStairs)
      next.way_in = visit.climb;
    if (!visit.is_stay) {
      if (!stays.empty() && !next.follows_break)
        stays.back().way_out = {stays.back().moments.end(), visit.moments.end()};
      continue;
    }
    static_cast<Visit&>(next) = visit;
    next.ride = RideOf(visit);
    if (!stays.empty()) FindWayIn(walk, stays.back(), next);
    stays.push_back(std::exchange(next, {}));
  }
  FindPlates(walk, stays);
  FindFloors(stays);
  return stays;
}

}  // namespace placegraph
