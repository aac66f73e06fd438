#include "query/map/room_match.hpp"

#include <algorithm>
#include <cmath>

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

float ContentsLogOdds(const KnownRooms& known, const KnownRooms::Room& room,
                      const FrameScores& scored) {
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
    odds += cue.trust * (was_there ? ObjectLogOdds(true, known.Chance(cue.object, room)) - crowding
                                   : ObjectLogOdds(false, 0));
  }
  return odds;
}

}  // namespace

float ObjectLogOdds(bool was_there, float chance) {
  return was_there ? -std::log(std::max(chance, kMinChance)) : std::log(kNovelty);
}

bool HasViews(const Building::Room& room, std::string_view model) {
  return std::ranges::find(room.views, model, &Building::View::model) != room.views.end();
}

const View* RoomViewOf(const KnownRooms& known, const Evidence& evidence) {
  const View* best = FindView(evidence.views, known.view_model());
  return best ? best : FindView(evidence.views, kSmallRoomView);
}

std::vector<float> ViewLogOdds(std::span<const Building::Room> rooms, const Building::View& view,
                               const Fitted& fitted) {
  const Fitted::RoomViews& fit =
      view.model == kSmallRoomView ? fitted.small_views : fitted.large_views;
  std::vector<float> odds(rooms.size()), best;
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (!HasViews(rooms[i], view.model)) continue;
    odds[i] = -1;
    for (const Building::View& own : rooms[i].views) {
      if (own.model == view.model) odds[i] = std::max(odds[i], CosineSimilarity(own, view));
    }
    best.push_back(odds[i]);
  }
  // A camera or its lighting can make all rooms similar, so the runners-up set the baseline.
  std::ranges::sort(best, std::greater());
  best.resize(3, fit.usual_rival);
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (HasViews(rooms[i], view.model))
      odds[i] = fit.steepness * (odds[i] - fit.rival_weight * (best[1] + best[2]) - fit.even_lead);
  }
  return odds;
}

std::vector<float> RoomLogOdds(const KnownRooms& known, const Evidence& evidence,
                               const FrameScores& scored, std::span<const std::string> ignored) {
  const Fitted& fitted = known.classifier().fitted();
  const View* view = RoomViewOf(known, evidence);
  const std::vector<Building::Room>& stored = known.building().rooms;
  if (!scored.is_scored && ignored.empty() && view == nullptr) return {};

  std::vector<float> odds(stored.size());
  for (size_t i = 0; i < odds.size(); ++i)
    odds[i] = ContentsLogOdds(known, known.rooms()[i], scored);
  // A site's own names, such as a marker's, tell rooms apart though the graph lacks them.
  for (const std::string& unknown : ignored) {
    for (float& each : odds) each += ObjectLogOdds(false, 0);
    const KnownRooms::Name* name = known.FindName(unknown);
    for (size_t i = 0; name != nullptr && i < name->locations.size(); ++i)
      odds[name->locations[i].first] += ObjectLogOdds(true, 0) - ObjectLogOdds(false, 0);
  }
  // The rooms share kOddsOnMap, but each has prior odds of at most 1/2.
  const auto prior =
      static_cast<float>(std::log(kOddsOnMap / std::max(2 * kOddsOnMap, 1.0 * odds.size())));
  const std::vector<float> by_view = view ? ViewLogOdds(stored, Quantised(*view), fitted) : odds;
  for (size_t i = 0; i < odds.size(); ++i) {
    odds[i] = view && HasViews(stored[i], view->model)
                  ? by_view[i] + fitted.objects_beside_view * (odds[i] + prior)
                  : odds[i] + prior;
  }
  return odds;
}

std::vector<PlateMatch> MatchPlates(const KnownRooms& known, std::span<const SignMeaning> signs) {
  std::vector<PlateMatch> matches;
  for (const SignMeaning& sign : signs) {
    if (PlateName(known.classifier().resolver(), sign).empty()) continue;
    matches.resize(known.rooms().size());
    for (size_t i = 0; i < matches.size(); ++i)
      matches[i] = std::max(matches[i], MatchPlate(known.building().rooms[i], sign));
  }
  return matches;
}

std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer) {
  constexpr double kMaxConfidence = 0.99;
  const auto best = std::ranges::max_element(chances);
  const bool is_found = best != chances.end() && *best > 0.5;
  answer.room = is_found ? known.building().rooms[best - chances.begin()].name : "";
  answer.room_confidence = is_found ? std::min(*best, kMaxConfidence) : 0;
  return is_found ? std::optional<size_t>(best - chances.begin()) : std::nullopt;
}

void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer) {
  std::vector<float> odds = RoomLogOdds(known, evidence, scored, answer.ignored);
  const std::vector<PlateMatch> matches = MatchPlates(known, evidence.signs);
  for (size_t room = 0; room < matches.size(); ++room) {
    const float log_rooms = std::log(static_cast<float>(matches.size()));
    odds.resize(matches.size(), -log_rooms - 1);
    if (matches[room] != PlateMatch::kUnknown)
      odds[room] +=
          matches[room] == PlateMatch::kThisRoom ? kPlateLogOdds + log_rooms : -kPlateLogOdds;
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
