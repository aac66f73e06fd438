#include "query/map/room_match.hpp"

#include <algorithm>
#include <cmath>

#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

// The probability that an unmapped room is of a given scene, and the floor for a mapped one.
constexpr float kUnmappedSceneChance = 0.15F, kMinSceneChance = 0.02F;
// The probability that an object is new to its room, and the floor for any object in any room.
constexpr float kNovelty = 0.2F, kMinChance = 0.05F;
// A frame shows about this many objects, so a match in a much fuller room says less.
constexpr float kObjectsPerFrame = 15;
// The prior odds of being in one of the map's rooms.
constexpr double kOddsOnMap = 4;
constexpr float kPlateLogOdds = 6;
constexpr float kLargeViewWeight = 0.75F;  // Beside the small model's.
// A pose may be of another frame than the map's, so it rules out far more than it proves.
constexpr double kAtPoseLogOdds = 2, kFarLogOdds = -12;
constexpr double kPoseTolerance = 2;
// A height is surer than a place on the ground, and another floor is only a few metres away.
constexpr double kHeightWeight = 2.5;

// From whether one object was seen in a room before. `chance` is how often such rooms have it.
float ObjectLogOdds(bool was_there, float chance) {
  return was_there ? -std::log(std::max(chance, kMinChance)) : std::log(kNovelty);
}

float OddsOf(const std::vector<float>& cue, size_t room) { return cue.empty() ? NAN : cue[room]; }

// How often a room's kinds have one of a frame's objects. Many rooms share a kind, so each pair is
// looked up in the graph once.
class CueChances {
 public:
  CueChances(const Graph& graph, std::span<const Cue> cues)
      : graph_(graph), cues_(cues), by_scene_(cues.size()) {}

  float In(const KnownRooms::Room& room, size_t cue) {
    std::vector<float>& known = by_scene_[cue];
    known.resize(graph_.scenes.size(), NAN);
    float sum = 0;
    for (const auto [scene, chance] : room.kinds) {
      if (std::isnan(known[scene])) known[scene] = graph_.Chance(cues_[cue].object, scene);
      sum += chance * known[scene];
    }
    return sum;
  }

 private:
  const Graph& graph_;
  std::span<const Cue> cues_;
  std::vector<std::vector<float>> by_scene_;
};

float ContentsLogOdds(const KnownRooms& known, const KnownRooms::Room& room,
                      const FrameScores& scored, CueChances& chances) {
  if (!scored.is_scored || room.kinds.empty()) return 0;
  float scene_chance = kMinSceneChance;
  for (const auto [scene, chance] : room.kinds)
    scene_chance += chance * scored.probabilities[scene];
  float odds = std::log(scene_chance / kUnmappedSceneChance);
  if (room.names.empty()) return odds;
  const float in_view = std::max<float>(kObjectsPerFrame, scored.cues.size());
  const float crowding =
      std::log(std::max(1.F, static_cast<float>(room.names.size()) / in_view)) / 2;
  for (const Cue& cue : scored.cues) {
    if (cue.is_sign || known.classifier().resolver().IsBackground(cue.object)) continue;
    const bool was_there = std::ranges::binary_search(room.objects, cue.object);
    odds += cue.trust *
            (was_there ? ObjectLogOdds(true, chances.In(room, &cue - scored.cues.data())) - crowding
                       : ObjectLogOdds(false, 0));
  }
  return odds;
}

}  // namespace

bool RoomCues::HasView(size_t room) const {
  return !std::isnan(OddsOf(small_view, room)) || !std::isnan(OddsOf(large_view, room));
}

void RoomCues::DiscountViews(float log_odds) {
  for (std::vector<float>* views : {&small_view, &large_view}) {
    for (float& odds : *views) odds -= log_odds;
  }
}

float RoomCues::LogOdds(size_t room, const Fitted& fitted) const {
  const float small = OddsOf(small_view, room), large = OddsOf(large_view, room);
  const float both = std::lerp(small, large, kLargeViewWeight), by_pose = OddsOf(pose, room);
  float odds = contents.empty() ? 0 : contents[room];
  if (HasView(room))
    odds = (std::isnan(both) ? std::fmax(small, large) : both) + fitted.objects_beside_view * odds;
  if (std::isnan(by_pose)) return odds;
  // Where the robot has stood before, a strange view may only face another way. Elsewhere, a twin
  // room matches as well as this one.
  constexpr float kLeastAtPose = -1, kMostAtPose = 4;
  return by_pose + std::min(HasView(room) ? std::max(odds, kLeastAtPose) : odds, kMostAtPose);
}

float PoseLogOdds(const Building::Room& room, const Pose& pose, double tolerance) {
  const Pose& nearest = NearestPose(room.poses, pose);
  const double off =
      std::hypot(GroundDistance(nearest, pose), kHeightWeight * (nearest.z - pose.z)) / tolerance;
  return static_cast<float>(std::max(kFarLogOdds, kAtPoseLogOdds * (1 - off * off)));
}

RoomCues CuesOf(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
                std::span<const std::string> ignored) {
  const auto by_view = [&](const ViewMatcher& matcher) {
    const View* view = FindView(evidence.views, matcher.model());
    return view ? matcher.LogOdds(Quantised(*view)) : std::vector<float>();
  };
  RoomCues cues = {{}, by_view(known.small_views()), by_view(known.large_views())};
  if (scored.is_scored || !ignored.empty()) {
    CueChances chances(known.classifier().graph(), scored.cues);
    for (const KnownRooms::Room& room : known.rooms())
      cues.contents.push_back(ContentsLogOdds(known, room, scored, chances));
  }
  // A site's own names, such as a marker's, tell rooms apart though the graph lacks them.
  for (const std::string& unknown : ignored) {
    for (float& each : cues.contents) each += ObjectLogOdds(false, 0);
    const KnownRooms::Name* name = known.FindName(unknown);
    for (size_t i = 0; name != nullptr && i < name->locations.size(); ++i)
      cues.contents[name->locations[i].first] += ObjectLogOdds(true, 0) - ObjectLogOdds(false, 0);
  }
  if (!evidence.pose) return cues;
  for (const Building::Room& room : known.building().rooms)
    cues.pose.push_back(room.poses.empty() ? NAN
                                           : PoseLogOdds(room, *evidence.pose, kPoseTolerance));
  return cues;
}

std::vector<PlateMatch> MatchPlates(const KnownRooms& known, std::span<const SignMeaning> signs,
                                    std::optional<double> floor) {
  std::vector<PlateMatch> matches;
  for (const SignMeaning& sign : signs) {
    if (PlateName(known.classifier().resolver(), sign).empty()) continue;
    if (floor && FloorOn(sign, /*may_be_bare=*/true) == floor) continue;
    matches.resize(known.rooms().size());
    for (size_t i = 0; i < matches.size(); ++i)
      matches[i] = std::max(matches[i], MatchPlate(known.building().rooms[i], sign));
  }
  return matches;
}

std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer, double power) {
  constexpr double kMaxConfidence = 0.99;
  const auto best = std::ranges::max_element(chances);
  const bool is_found = best != chances.end() && *best > 0.5;
  answer.room = is_found ? known.building().rooms[best - chances.begin()].name : "";
  const double against = is_found ? std::pow(std::max(0.0, 1 - *best) / *best, power) : 0;
  answer.room_confidence = is_found ? std::min(1 / (1 + against), kMaxConfidence) : 0;
  return is_found ? std::optional<size_t>(best - chances.begin()) : std::nullopt;
}

void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer) {
  RoomCues cues = CuesOf(known, evidence, scored, answer.ignored);
  const std::vector<Building::Room>& rooms = known.building().rooms;
  // The rooms share kOddsOnMap, but each has prior odds of at most 1/2.
  const auto prior =
      static_cast<float>(std::log(kOddsOnMap / std::max(2 * kOddsOnMap, 1.0 * rooms.size())));
  std::vector<float> odds;
  if (!cues.empty()) {
    cues.contents.resize(rooms.size());
    for (float& each : cues.contents) each += prior;
    for (size_t room = 0; room < rooms.size(); ++room)
      odds.push_back(cues.LogOdds(room, known.classifier().fitted()));
  }
  const std::optional<double> floor = FloorSigns().Read(evidence, 0);
  const std::vector<PlateMatch> matches = MatchPlates(known, evidence.signs, floor);
  for (size_t room = 0; room < matches.size(); ++room) {
    const float log_rooms = std::log(static_cast<float>(matches.size()));
    odds.resize(matches.size(), -log_rooms - 1);
    if (matches[room] != PlateMatch::kUnknown)
      odds[room] +=
          matches[room] == PlateMatch::kThisRoom ? kPlateLogOdds + log_rooms : -kPlateLogOdds;
  }
  for (size_t room = 0; room < odds.size(); ++room) {
    if (IsOnOtherFloor(rooms[room], floor)) odds[room] = -INFINITY;
  }
  float highest = 0;
  for (const float each : odds) highest = std::max(highest, each);
  std::vector<double> chances(odds.size());
  double total = std::exp(-highest);
  for (size_t i = 0; i < odds.size(); ++i) total += chances[i] = std::exp(odds[i] - highest);
  for (double& chance : chances) chance /= total;
  SetRoom(known, chances, answer);
}

}  // namespace placegraph
