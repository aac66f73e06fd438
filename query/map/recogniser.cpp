#include "query/map/recogniser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/map/poses.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

// Most moves lead back to the last room, or to one that is connected to it.
constexpr float kNeighbourLogOdds = 1, kOtherSceneLogOdds = -3;
// Two visits see different corners, so their objects count for less than in one frame.
constexpr float kContentsWeight = 0.5F;
// Rooms are seen through their doors, and to merge two does more harm than to split one.
constexpr float kViewMargin = 3, kMostOfView = 6;
// In metres. Odometry drifts by a share of the way that it has gone since it was last there.
constexpr double kTolerance = 1, kDriftShare = 0.015, kMaxTolerance = 2.5,
                 kOtherWalkTolerance = 1.5;
constexpr double kSameHeight = 0.2;

// For each room, the mean odds of the better half of the views, since the others may face parts of
// it that the map has not seen.
std::vector<float> ByViews(const ViewMatcher& matcher, std::span<const Building::View> views) {
  std::vector<std::vector<float>> each;
  for (const Building::View& view : views) {
    if (view.model == matcher.model()) each.push_back(matcher.LogOdds(view));
  }
  if (each.empty()) return {};
  std::vector<float> odds = each[0], own(each.size());
  const size_t half = (each.size() + 1) / 2;
  for (size_t room = 0; room < odds.size(); ++room) {
    if (std::isnan(odds[room])) continue;
    for (size_t i = 0; i < each.size(); ++i) own[i] = std::max(each[i][room], -kMostOfView);
    std::ranges::sort(own, std::greater());
    const std::span better(own.data(), half);
    odds[room] = std::accumulate(better.begin(), better.end(), 0.F) / static_cast<float>(half);
  }
  return odds;
}

}  // namespace

void Recogniser::Begin(const Stay& stay, std::optional<size_t> last) {
  stay_ = &stay;
  is_near_.assign(known_.rooms().size(), !last);
  if (last) is_near_[*last] = true;
  for (const Building::Connection& link : known_.building().connections) {
    if (link.from == last || link.to == last) is_near_[link.from] = is_near_[link.to] = true;
  }
  FollowRides(last);
}

// Floors look alike, and to join two would hide the ride between them.
void Recogniser::FollowRides(std::optional<size_t> last) {
  // A ride back may have gone unseen.
  if (!last || (stay_->follows_gap && !is_riding_)) is_left_.clear();
  const bool rides = stay_->ride != WayKind::kLevel;
  if (last && !is_riding_ && (rides || stay_->follows_climb))
    is_left_ = OnLevelOf(known_.building(), *last);
  is_riding_ = rides;
  if (stay_->follows_climb || rides) is_ride_measured_ = is_height_known_ = stay_->follows_climb;
}

void Recogniser::Compare(const Building::Room& seen) {
  Frame frame;
  for (const Building::Thing& object : seen.objects)
    frame.objects.push_back({object.name, object.count});
  if (!seen.scene.empty()) frame.looks = {{seen.scene, 1}};
  const Evidence evidence(frame);
  FrameScores scored;
  const Answer answer = known_.classifier().Query(evidence, {1}, scored);
  cues_ = CuesOf(known_, evidence, scored, answer.ignored);
  for (float& odds : cues_.contents) odds *= kContentsWeight;
  cues_.small_view = ByViews(known_.small_views(), seen.views);
  cues_.large_view = ByViews(known_.large_views(), seen.views);
  cues_.DiscountViews(kViewMargin);
  cues_.pose.assign(known_.rooms().size(), NAN);
}

float Recogniser::ByPoses(size_t room, std::span<const Pose> poses, double driven) const {
  const Building::Room& stored = known_.building().rooms[room];
  if (poses.empty() || stored.poses.empty()) return NAN;
  const double since = room < visited_at_.size() ? driven - visited_at_[room] : NAN;
  const double tolerance = std::isnan(since)
                               ? kOtherWalkTolerance
                               : std::min(kTolerance + kDriftShare * since, kMaxTolerance);
  float sum = 0;
  for (const Pose& pose : poses) sum += PoseLogOdds(stored, pose, tolerance);
  return sum / static_cast<float>(poses.size());
}

bool Recogniser::IsLeftBehind(size_t room, std::span<const Pose> poses) const {
  if (room >= is_left_.size() || !is_left_[room]) return false;
  const std::vector<Pose>& own = known_.building().rooms[room].poses;
  return !is_ride_measured_ || poses.empty() || own.empty() ||
         std::abs(NearestPose(own, poses.back()).z - poses.back().z) > kSameHeight;
}

bool Recogniser::IsOtherScene(size_t room) const {
  const NameResolver& resolver = known_.classifier().resolver();
  const Building::Room& stored = known_.building().rooms[room];
  // A ward may look like a bedroom, so a kind that was given rules nothing out.
  if (stored.scene.empty() || (stored.is_scene_given && !stored.objects.empty())) return false;
  return !cues_.HasView(room) &&
         resolver.FindScene(stored.scene) != resolver.FindScene(stay_->scene);
}

float Recogniser::LogOdds(size_t room, std::span<const Pose> poses, double driven) {
  const Building::Room& stored = known_.building().rooms[room];
  const PlateMatch match = stay_->plate ? MatchPlate(stored, *stay_->plate) : PlateMatch::kUnknown;
  if (match == PlateMatch::kOtherRoom || IsOnOtherFloor(stored, stay_->floor)) return -INFINITY;
  const float by_pose = ByPoses(room, poses, driven);
  const bool is_left = IsLeftBehind(room, poses);
  // A plate may have been passed on the way to a room of another kind, and each floor has a pantry.
  if (match == PlateMatch::kThisRoom && !IsOtherScene(room) && !(by_pose < -kMostOfView) &&
      !(is_left && stay_->plate->text.empty()))
    return INFINITY;
  const bool is_placed = is_height_known_ && !std::isnan(by_pose);
  // All staircases are alike, and merging two would invent a short cut.
  if (is_left || (!is_placed && !is_near_[room] && HasSteps(RideIn(stay_->scene))))
    return -INFINITY;
  cues_.pose[room] = is_placed ? by_pose : NAN;
  const float odds = cues_.LogOdds(room, known_.classifier().fitted()) +
                     (IsOtherScene(room) ? kOtherSceneLogOdds : 0);
  if (is_placed) return odds;
  return odds + std::fmin(by_pose, 0.F) + (is_near_[room] ? kNeighbourLogOdds : -kNeighbourLogOdds);
}

std::optional<size_t> Recogniser::Recognise(std::span<const Pose> poses, double driven,
                                            float margin) {
  std::pair<float, std::optional<size_t>> best = {margin, std::nullopt};
  for (size_t room = 0; room < is_near_.size(); ++room) {
    if (const float odds = LogOdds(room, poses, driven); odds > best.first) best = {odds, room};
  }
  // Only a room from before the ride tells which floor this is.
  if (best.second && !is_riding_ && *best.second < is_left_.size()) is_height_known_ = true;
  return best.second;
}

void Recogniser::SetVisited(size_t room, double driven) {
  visited_at_.resize(std::max(visited_at_.size(), room + 1), NAN);
  visited_at_[room] = driven;
}

}  // namespace placegraph
