#include "query/map/room_match.hpp"

#include <algorithm>
#include <cmath>

#include "graph/map/rooms.hpp"

namespace placegraph {
namespace {

// The similarity of a rival room, in a map that has too few.
constexpr float kUsualRival = 0.5F;
// The chance that a strange room is of a given common kind, and the least that a frame leaves one.
constexpr float kUsualKind = 0.15F, kLeastKind = 0.02F;
// That a thing in view was not seen there before, and the least chance of any thing in any room.
constexpr float kNovelty = 0.2F, kLeastChance = 0.05F;
// A frame shows about this many things, so each is less to be expected in a room of far more.
constexpr float kThingsInView = 15;
// Before anything is seen, the odds on being in one of the map's rooms.
constexpr double kOddsOnMap = 4;
constexpr float kPlateLogOdds = 6;

float ContentsLogOdds(const KnownRooms& known, const KnownRooms::Room& room,
                      const FrameScores& scored) {
  if (!scored.is_scored || room.kinds.empty()) return 0;
  float kind = kLeastKind;
  for (const auto [scene, chance] : room.kinds) kind += chance * scored.probabilities[scene];
  float odds = std::log(kind / kUsualKind);
  if (room.names.empty()) return odds;
  const float in_view = std::max<float>(kThingsInView, scored.cues.size());
  const float crowding =
      std::log(std::max(1.F, static_cast<float>(room.names.size()) / in_view)) / 2;
  for (const Cue& cue : scored.cues) {
    if (cue.is_sign || known.classifier().resolver().IsBackground(cue.object)) continue;
    const bool was_there = std::ranges::binary_search(room.objects, cue.object);
    odds += cue.trust * (was_there ? ThingLogOdds(true, known.Chance(cue.object, room)) - crowding
                                   : ThingLogOdds(false, 0));
  }
  return odds;
}

}  // namespace

float ThingLogOdds(bool was_there, float chance) {
  return was_there ? -std::log(std::max(chance, kLeastChance)) : std::log(kNovelty);
}

std::vector<float> ViewLogOdds(std::span<const Building::Room> rooms, const Building::View& view,
                               const Fitted& fitted) {
  std::vector<float> odds(rooms.size()), best;
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (rooms[i].views.empty()) continue;
    odds[i] = -1;
    for (const Building::View& own : rooms[i].views)
      odds[i] = std::max(odds[i], Likeness(own, view));
    best.push_back(odds[i]);
  }
  // A camera or a light can make all rooms alike, so likeness counts only beside the rivals'.
  std::ranges::sort(best, std::greater());
  best.resize(3, kUsualRival);
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (!rooms[i].views.empty())
      odds[i] = fitted.embedding_steepness *
                (odds[i] - (best[1] + best[2]) / 4 - fitted.embedding_even_lead);
  }
  return odds;
}

std::vector<float> RoomLogOdds(const KnownRooms& known, const Evidence& evidence,
                               const FrameScores& scored, std::span<const std::string> ignored) {
  const Fitted& fitted = known.classifier().fitted();
  const Building::View view = ToView(evidence.embedding);
  const std::vector<Building::Room>& stored = known.building().rooms;
  if (!scored.is_scored && ignored.empty() && view.empty()) return {};

  std::vector<float> odds(stored.size());
  for (size_t i = 0; i < odds.size(); ++i)
    odds[i] = ContentsLogOdds(known, known.rooms()[i], scored);
  // A site's own names, such as a marker's, tell rooms apart though the graph lacks them.
  for (const std::string& unknown : ignored) {
    for (float& each : odds) each += ThingLogOdds(false, 0);
    const KnownRooms::Name* name = known.FindName(unknown);
    for (size_t i = 0; name != nullptr && i < name->places.size(); ++i)
      odds[name->places[i].first] += ThingLogOdds(true, 0) - ThingLogOdds(false, 0);
  }
  // Its rooms together are as likely as kOddsOnMap says, but no one of them is likelier than not.
  const auto prior =
      static_cast<float>(std::log(kOddsOnMap / std::max(2 * kOddsOnMap, 1.0 * odds.size())));
  const std::vector<float> of_view = view.empty() ? odds : ViewLogOdds(stored, view, fitted);
  for (size_t i = 0; i < odds.size(); ++i) {
    const bool has_view = !view.empty() && !stored[i].views.empty();
    odds[i] = has_view ? of_view[i] + fitted.objects_beside_embedding * (odds[i] + prior)
                       : odds[i] + prior;
  }
  return odds;
}

std::vector<PlateIs> RoomsOnPlates(const KnownRooms& known, std::span<const SignMeaning> signs) {
  std::vector<PlateIs> named;
  for (const SignMeaning& sign : signs) {
    if (PlateName(known.classifier().resolver(), sign).empty()) continue;
    named.resize(known.rooms().size());
    for (size_t i = 0; i < named.size(); ++i)
      named[i] = std::max(named[i], WhosePlate(known.building().rooms[i], sign));
  }
  return named;
}

std::optional<size_t> SetRoom(const KnownRooms& known, std::span<const double> chances,
                              Answer& answer) {
  constexpr double kMostSure = 0.99;
  const auto best = std::ranges::max_element(chances);
  const bool is_found = best != chances.end() && *best > 0.5;
  answer.room = is_found ? known.building().rooms[best - chances.begin()].name : "";
  answer.room_confidence = is_found ? std::min(*best, kMostSure) : 0;
  return is_found ? std::optional<size_t>(best - chances.begin()) : std::nullopt;
}

void MatchRoom(const KnownRooms& known, const Evidence& evidence, const FrameScores& scored,
               Answer& answer) {
  std::vector<float> odds = RoomLogOdds(known, evidence, scored, answer.ignored);
  const std::vector<PlateIs> named = RoomsOnPlates(known, evidence.signs);
  for (size_t room = 0; room < named.size(); ++room) {
    const float of_many = std::log(static_cast<float>(named.size()));
    odds.resize(named.size(), -of_many - 1);
    if (named[room] != PlateIs::kUnknown)
      odds[room] += named[room] == PlateIs::kIts ? kPlateLogOdds + of_many : -kPlateLogOdds;
  }
  float most = 0;
  for (const float each : odds) most = std::max(most, each);
  std::vector<double> chances(odds.size());
  double total = std::exp(-most);
  for (size_t i = 0; i < odds.size(); ++i) total += chances[i] = std::exp(odds[i] - most);
  for (double& chance : chances) chance /= total;
  SetRoom(known, chances, answer);
}

}  // namespace placegraph
