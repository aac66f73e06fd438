#include "query/map/visits.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "graph/map/poses.hpp"
#include "query/map/view_changes.hpp"

namespace placegraph {
namespace {

using Moments = std::span<const Moment>;

constexpr double kMinVisitSeconds = 2;  // Of frames that each show its scene.
constexpr double kMinViewedSeconds = 1;
// Of a cut between visits and of one between their parts: its price, and the seconds between two.
constexpr float kVisitPrice = 0.6F, kPartPrice = 0.1F;
constexpr double kShortestVisit = 1.5, kShortestPart = 1.3;
// The mean probability at which a scene names a visit that views have found.
constexpr double kMinNamingProbability = 0.15;

// For each moment, kStairs or kLift if it is part of a climb, and else kLevel.
std::vector<WayKind> FindClimbs(Moments walk) {
  constexpr double kStride = 0.6;  // Longer than a tread, and than the bob of a hand.
  constexpr double kSteepestRamp = 1.0 / 6, kSteepestStairs = 3;
  constexpr double kMinFlight = 0.28, kMinLiftRise = 2;  // Less than that is someone who stoops.
  std::vector<std::pair<size_t, Pose>> strides;          // From the last moment near each pose.
  for (size_t i = 0; i < walk.size(); ++i) {
    const std::optional<Pose>& pose = walk[i].pose;
    if (pose && (strides.empty() || Distance(strides.back().second, *pose) >= kStride))
      strides.emplace_back(i, *pose);
  }
  const auto direction = [&](size_t to) {
    const Pose &a = strides[to - 1].second, &b = strides[to].second;
    const Moments between = walk.first(strides[to].first + 1).subspan(strides[to - 1].first + 1);
    const bool is_steep = std::abs(b.z - a.z) > kSteepestRamp * GroundDistance(a, b);
    return !is_steep || std::ranges::any_of(between, &Moment::follows_break) ? 0
           : b.z > a.z                                                       ? 1
                                                                             : -1;
  };
  std::vector<WayKind> climbs(walk.size(), WayKind::kLevel);
  for (size_t first = 0, last = 1; last < strides.size(); first = last++) {
    const int own = direction(last);
    double ground = GroundDistance(strides[first].second, strides[last].second);
    for (; last + 1 < strides.size() && direction(last + 1) == own; ++last)
      ground += GroundDistance(strides[last].second, strides[last + 1].second);
    const double from = strides[first].second.z, to = strides[last].second.z,
                 rise = std::abs(to - from);
    const bool is_lift =
        rise > kSteepestStairs * ground || (rise >= kMinLiftRise && ground < 2 * kStride);
    if (own == 0 || rise < (is_lift ? kMinLiftRise : kMinFlight)) continue;
    // The robot may have stood at the foot for long.
    size_t begin = strides[last].first;
    const auto has_left = [&](size_t i) {
      return std::abs(walk[i].pose.value_or(Pose{.z = to}).z - from) > kMinFlight / 4;
    };
    while (begin - 1 > strides[first].first && has_left(begin - 1)) --begin;
    for (size_t i = begin; i <= strides[last].first; ++i)
      climbs[i] = is_lift ? WayKind::kLift : WayKind::kStairs;
  }
  return climbs;
}

Visit OfTrackedScene(Moments moments, const std::string& scene) {
  Visit visit = {moments, scene};
  double shown_seconds = 0;
  bool is_sure = false;
  for (const Moment& moment : moments) {
    is_sure = is_sure || (moment.shows_place && moment.tracked_scene == scene && moment.is_sure);
    if (moment.scene != scene) continue;
    shown_seconds += moment.seconds;
    if (moment.tells_scene) visit.last_shown = moment.time;
  }
  visit.is_stay = is_sure && shown_seconds >= kMinVisitSeconds - 1e-6;
  return visit;
}

// The tracker lags behind a move, so a visit begins at the first frame of its scene that follows
// the last one of the scene before.
void CutByScene(Moments run, std::vector<Visit>& visits) {
  size_t begin = 0, pending = 0;
  std::string scene = run[0].tracked_scene;
  for (size_t i = 0; i < run.size(); ++i) {
    if (run[i].tracked_scene != scene) {
      const Moments since = run.first(i).subspan(pending);
      const size_t cut = pending + (std::ranges::find(since, run[i].tracked_scene, &Moment::scene) -
                                    since.begin());
      if (cut > begin) visits.push_back(OfTrackedScene(run.first(cut).subspan(begin), scene));
      begin = pending = cut;
      scene = run[i].tracked_scene;
    }
    if (run[i].shows_place && run[i].scene == scene) pending = i + 1;
  }
  visits.push_back(OfTrackedScene(run.subspan(begin), scene));
}

Visit OfViews(Moments moments) {
  Visit visit = {moments};
  std::map<std::string_view, double> votes;
  double seconds = 0;
  for (const Moment& moment : moments) {
    if (!moment.shows_place) continue;
    votes[moment.scene] += moment.probability * moment.seconds;
    seconds += moment.seconds;
    visit.last_shown = moment.time;
  }
  visit.is_stay = seconds >= kMinViewedSeconds;
  const auto best =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  if (visit.is_stay && best->second >= kMinNamingProbability * seconds) visit.scene = best->first;
  return visit;
}

}  // namespace

std::vector<Visit> CutIntoVisits(Moments walk) {
  const std::vector<WayKind> climbs = FindClimbs(walk);
  const ViewChanges changes(walk);
  std::vector<Visit> visits;
  for (size_t begin = 0, end = 0; begin < walk.size(); begin = end) {
    std::optional<double> floor = walk[begin].floor;
    for (++end; end < walk.size(); ++end) {
      const Moment& next = walk[end];
      const bool is_new_floor = floor && next.floor && next.floor != floor;
      if (next.follows_break || FollowsGap(next) || is_new_floor || climbs[end] != climbs[begin])
        break;
      if (next.floor) floor = next.floor;
    }
    const Moments run = walk.first(end).subspan(begin);
    if (climbs[begin] != WayKind::kLevel) {
      visits.push_back({.moments = run, .climb = climbs[begin]});
    } else if (changes.CanCut(run)) {
      for (const Moments own : changes.Cut(run, kVisitPrice, kShortestVisit))
        visits.emplace_back(OfViews(own)).parts = changes.Cut(own, kPartPrice, kShortestPart);
    } else {
      CutByScene(run, visits);
    }
  }
  return visits;
}

}  // namespace placegraph
