#include "engine/api/guide/avoidance.hpp"

#include <ctime>

#include "engine/api/guide/destinations.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph {

Avoidance::Avoidance(const MapIndex& index, std::span<const std::string> avoid)
    : index_(index), is_room_closed_(known_.rooms().size()) {
  const auto now = static_cast<double>(std::time(nullptr));
  for (const Building::Connection& link : known_.building().connections)
    is_way_closed_.push_back(link.closed_until > now);
  for (const std::string& given : avoid) {
    if (given.find_first_of(",;/&+") == std::string::npos || index.rooms.Find(given) ||
        std::ranges::count(known_.building().connections, given, &Building::Connection::id) > 0 ||
        known_.classifier().resolver().FindExactScene(given)) {
      if (Close(given)) continue;
    }
    std::string list = given;
    for (const char* joint : {" and ", " or ", " AND ", " OR ", ";", "/", "&", "+"})
      list = ReplaceAll(list, joint, ",");
    const std::vector<std::string_view> parts = Split(list, ',');
    for (const std::string_view words :
         parts.empty() ? std::vector<std::string_view>{given} : parts) {
      if (!Close(Trim(words))) {
        Fail(kNotFound, "cannot avoid \"{}\": the map has no such room, kind of room or way{}",
             Trim(words), DidYouMean(SuggestRooms(known_.building(), words)));
      }
    }
  }
}

void Avoidance::CloseKind(WayKind kind) {
  // Who cannot take stairs cannot take an escalator. A guide dog can take the stairs beside one.
  const bool is_stairs = kind == WayKind::kStairs;
  const auto is_meant = [&](WayKind other) { return is_stairs ? HasSteps(other) : other == kind; };
  const Building& building = known_.building();
  for (size_t i = 0; i < is_way_closed_.size(); ++i) {
    const Building::Connection& link = building.connections[i];
    if (is_meant(KindOf(link)) ||
        (is_stairs && (link.bars_wheelchairs || IsUnexplainedClimb(link, building))))
      is_way_closed_[i] = true;
  }
  for (size_t i = 0; kind != WayKind::kLevel && i < is_room_closed_.size(); ++i) {
    if (is_meant(known_.rooms()[i].way) || (is_stairs && building.rooms[i].bars_wheelchairs))
      is_room_closed_[i] = true;
  }
  avoids_steps_ = avoids_steps_ || is_stairs;
}

// Returns whether the words named anything.
bool Avoidance::Close(std::string_view given) {
  const Building& building = known_.building();
  const std::string words = WithoutFiller(Words(given)), key = SpellingKey(words);
  // One word for a kind means all of that kind. With more, as in "north lift", it is a name.
  const WayKind kind = ParseWayKind(words);
  const bool is_one_word = words.find(' ') == std::string::npos;
  const bool is_kind = words == NameOf(kind) ||
                       (is_one_word && kind != WayKind::kUnknown && kind != WayKind::kLevel);
  if (is_kind) CloseKind(kind);
  bool is_named = false;
  for (size_t i = 0; !key.empty() && i < is_way_closed_.size(); ++i) {
    const Building::Connection& link = building.connections[i];
    if (link.id == given || (!link.via.empty() && SpellingKey(link.via) == key))
      is_named = is_way_closed_[i] = true;
  }
  if (const std::optional<size_t> room = index_.rooms.Find(given))
    is_named = is_room_closed_[*room] = true;
  if (is_kind || is_named) return true;
  const auto rooms = RoomsOfKind(known_, words, SignQuery(words));
  for (const size_t room : rooms.value_or(std::vector<size_t>())) is_room_closed_[room] = true;
  return rooms.has_value();
}

bool Avoidance::MayHaveSteps(const Building::Connection& link) const {
  return avoids_steps_ && KindOf(link) == WayKind::kUnknown;
}

// One who starts in an avoided room may leave it.
Paths::PassageOf Avoidance::passage() const {
  return [this](size_t way, size_t entered) {
    if (is_way_closed_[way] || is_room_closed_[entered]) return Paths::Passage::kClosed;
    return MayHaveSteps(known_.building().connections[way]) ? Paths::Passage::kLastResort
                                                            : Paths::Passage::kOpen;
  };
}

}  // namespace placegraph
