#include "query/map/visits.hpp"

#include <algorithm>
#include <map>

#include "query/map/climbs.hpp"
#include "query/map/view_changes.hpp"

namespace placegraph {
namespace {

using Moments = std::span<const Moment>;

constexpr double kMinVisitSeconds = 2;  // Of frames that each show its scene.
constexpr double kMinViewedSeconds = 1;
// Of a cut between visits, and of one between their parts.
constexpr float kVisitPrice = 0.6F, kPartPrice = 0.1F;
constexpr double kShortestPart = 1.3;  // In seconds.
// The mean probability at which a scene names a visit that views have found.
constexpr double kMinNamingProbability = 0.15;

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
      for (const Moments own : changes.Cut(run, kVisitPrice, kShortestPart))
        visits.emplace_back(OfViews(own)).parts = changes.Cut(own, kPartPrice, kShortestPart);
    } else {
      CutByScene(run, visits);
    }
  }
  return visits;
}

}  // namespace placegraph
