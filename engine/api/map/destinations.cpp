#include "engine/api/map/destinations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"

namespace placegraph {
namespace {

// A climb with no `via` may be stairs. A ramp rises 1 in 12 at most, and the centres of two rooms
// on one floor differ a little in height.
bool IsUnexplainedClimb(const Building& building, const Building::Connection& link) {
  constexpr double kSteepestRamp = 1.0 / 12, kMaxRiseWithoutStairs = 0.5;
  const auto &a = building.rooms[link.from].position, &b = building.rooms[link.to].position;
  if (!link.via.empty() || !a || !b) return false;
  const double run = std::hypot((*a)[0] - (*b)[0], (*a)[1] - (*b)[1]);
  return std::abs((*a)[2] - (*b)[2]) > std::max(kMaxRiseWithoutStairs, kSteepestRamp * run);
}

// People also type "stairs,lift".
std::vector<std::string> SplitLists(const Building& building, std::span<const std::string> avoid) {
  std::vector<std::string> words;
  for (const std::string& each : avoid) {
    const bool is_list = each.find(',') != std::string::npos && !FindRoom(building, each);
    for (const std::string_view word :
         is_list ? Split(each, ',') : std::vector<std::string_view>{each})
      words.emplace_back(word);
  }
  return words;
}

}  // namespace

std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name,
                                               const SignQuery& meaning) {
  const NameResolver& resolver = known.classifier().resolver();
  std::set<std::string> kinds;
  if (const auto scene = resolver.FindScene(name))
    kinds.insert(resolver.graph().scenes[*scene].name);
  // Not any toilet is an "accessible toilet".
  if (meaning.label == "toilet" && meaning.variant.empty())
    kinds.insert({"bathroom", "restroom/indoor"});
  std::vector<size_t> rooms;
  const std::string key = SceneKey(name);
  for (size_t i = 0; i < known.rooms().size(); ++i) {
    const std::string& own = known.rooms()[i].scene;
    const auto scene = resolver.FindScene(own);
    const SceneNode* node = scene ? &resolver.graph().scenes[*scene] : nullptr;
    if (node ? kinds.contains(node->name) || kinds.contains(node->kind_of)
             : !own.empty() && SceneKey(own) == key)
      rooms.push_back(i);
  }
  return kinds.empty() && rooms.empty() ? std::nullopt : std::optional(rooms);
}

Paths PathsAvoiding(const KnownRooms& known, size_t from, std::span<const std::string> avoid) {
  const Building& building = known.building();
  std::vector<bool> is_closed(building.rooms.size());
  std::vector<bool> is_way_closed(building.connections.size());
  for (const std::string& word : SplitLists(building, avoid)) {
    const WayKind kind = ParseWayKind(word);
    const std::string key = SpellingKey(word);
    bool is_way = kind != WayKind::kOther;
    for (size_t i = 0; i < is_way_closed.size(); ++i) {
      const Building::Connection& link = building.connections[i];
      if (kind == WayKind::kOther ? !key.empty() && SpellingKey(link.via) == key
                                  : known.ways()[i] == kind || (kind == WayKind::kStairs &&
                                                                IsUnexplainedClimb(building, link)))
        is_way = is_way_closed[i] = true;
    }
    for (size_t i = 0; is_way && i < is_closed.size(); ++i) {
      const KnownRooms::Room& room = known.rooms()[i];
      if (kind == WayKind::kOther
              ? SpellingKey(room.scene) == key || SpellingKey(building.rooms[i].name) == key
              : room.way == kind)
        is_closed[i] = true;
    }
    const std::optional<size_t> named = FindRoom(building, word);
    if (named) is_closed[*named] = true;
    if (is_way || named) continue;
    const auto rooms = RoomsOfKind(known, word, SignQuery(word));
    if (!rooms)
      Fail(kNotFound, "cannot avoid \"{}\": it is no room, kind of room or kind of connection",
           word);
    for (const size_t each : *rooms) is_closed[each] = true;
  }
  const auto is_blocked = [&](size_t room) { return room != from && is_closed[room]; };
  return {building, from, [&](size_t i) {
            return !is_way_closed[i] && !is_blocked(building.connections[i].from) &&
                   !is_blocked(building.connections[i].to);
          }};
}

}  // namespace placegraph
