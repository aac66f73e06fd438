#include "engine/api/map/destinations.hpp"

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/sign_words.hpp"

namespace placegraph {
namespace {

// The same for "Stairs", "steps", "Treppe" and "escalator"; and for "lift" and "elevator".
std::string WayKey(std::string_view words) {
  const std::string key = SpellingKey(words);
  const Writing writing = Understand(Spoken(words));
  const auto names = [&](std::string_view label) {
    return std::ranges::count(writing.mentions, label) > 0;
  };
  if (names("stairs") || names("escalator") || key.find("stair") != std::string::npos ||
      key.starts_with("escalator") || key.ends_with("steps") || key == "step") {
    return "stairs";
  }
  return writing.label == "lift" || key == "elevator/interior" ? "lift" : key;
}

}  // namespace

std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name) {
  const NameResolver& resolver = known.classifier().resolver();
  std::set<std::string> kinds;
  if (const auto scene = resolver.FindScene(name))
    kinds.insert(resolver.graph().scenes[*scene].name);
  if (Understand(name).label == "toilet") kinds.insert({"bathroom", "restroom/indoor"});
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
  for (const std::string& word : avoid) {
    const std::string& way = key_of(word);
    const auto is_its = [&](const Building::Connection& link) { return key_of(link.via) == way; };
    if (way == "stairs" || way == "lift" ||
        (!way.empty() && std::ranges::any_of(building.connections, is_its))) {
      closed_ways.insert(way);
      for (size_t i = 0; i < is_closed.size(); ++i)
        is_closed[i] = is_closed[i] || key_of(known.rooms()[i].scene) == way;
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
  return {building, from, [&](const Building::Connection& link) {
            const auto bars = [&](size_t room) { return room != from && is_closed[room]; };
            return !bars(link.from) && !bars(link.to) &&
                   (closed_ways.empty() || !closed_ways.contains(key_of(link.via)));
          }};
}

}  // namespace placegraph
