#include "engine/api/map/destinations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/sign_words.hpp"

namespace placegraph {
namespace {

// The same for "Stairs", "2 steps down" and "escalator"; and for "goods lift" and "elevator".
std::string WayKey(std::string_view words) {
  return MentionsSteps(words) ? "stairs" : MentionsLift(words) ? "lift" : SpellingKey(words);
}

// Nothing says how, so a wheelchair must expect the worst. A ramp rises 1 in 12 at most, and the
// middles of two rooms on one floor differ a little in height.
bool IsUnexplainedClimb(const Building& building, const Building::Connection& link) {
  constexpr double kSteepestRamp = 1.0 / 12, kMostOnOneFloor = 0.5;
  const auto &a = building.rooms[link.from].position, &b = building.rooms[link.to].position;
  if (!link.via.empty() || !a || !b) return false;
  const double run = std::hypot((*a)[0] - (*b)[0], (*a)[1] - (*b)[1]);
  return std::abs((*a)[2] - (*b)[2]) > std::max(kMostOnOneFloor, kSteepestRamp * run);
}

// People also type "stairs,lift".
std::vector<std::string> Separated(const Building& building, std::span<const std::string> avoid) {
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

std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name) {
  const NameResolver& resolver = known.classifier().resolver();
  std::set<std::string> kinds;
  if (const auto scene = resolver.FindScene(name))
    kinds.insert(resolver.graph().scenes[*scene].name);
  // Not any toilet is an "accessible toilet".
  if (const Writing writing = Understand(name); writing.label == "toilet" && writing.name.empty())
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
  std::set<std::string> closed_ways;
  NameMap<std::string> keys;
  const auto key_of = [&](const std::string& words) -> const std::string& {
    const auto [key, is_new] = keys.try_emplace(words);
    return is_new ? key->second = WayKey(words) : key->second;
  };
  for (const std::string& word : Separated(building, avoid)) {
    const std::string& way = key_of(word);
    const auto is_its = [&](const Building::Connection& link) { return key_of(link.via) == way; };
    if (way == "stairs" || way == "lift" ||
        (!way.empty() && std::ranges::any_of(building.connections, is_its))) {
      closed_ways.insert(way);
      // A lift lobby is no lift, but any room that is named for steps may have them.
      const auto names_it = [&](const std::string& words) {
        return key_of(words) == way && !Words(words).ends_with("lobby");
      };
      for (size_t i = 0; i < is_closed.size(); ++i) {
        const KnownRooms::Room& room = known.rooms()[i];
        is_closed[i] = is_closed[i] ||
                       (way == "stairs" ? room.has_steps
                                        : names_it(room.scene) || names_it(building.rooms[i].name));
      }
      if (const auto room = FindRoom(building, word)) is_closed[*room] = true;
    } else if (const auto room = FindRoom(building, word)) {
      is_closed[*room] = true;
    } else if (const auto rooms = RoomsOfKind(known, word)) {
      for (const size_t each : *rooms) is_closed[each] = true;
    } else {
      Fail(kNotFound, "cannot avoid \"{}\": it is no room, kind of room or kind of connection",
           word);
    }
  }
  const bool avoids_steps = closed_ways.contains("stairs");
  return {building, from, [&](const Building::Connection& link) {
            const auto bars = [&](size_t room) { return room != from && is_closed[room]; };
            return !bars(link.from) && !bars(link.to) &&
                   !(avoids_steps && IsUnexplainedClimb(building, link)) &&
                   (closed_ways.empty() || !closed_ways.contains(key_of(link.via)));
          }};
}

}  // namespace placegraph
