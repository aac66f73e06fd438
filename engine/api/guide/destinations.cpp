#include "engine/api/guide/destinations.hpp"

#include <algorithm>
#include <set>

#include "engine/speech/requests.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {

std::optional<std::vector<size_t>> RoomsOfKind(const KnownRooms& known, std::string_view name,
                                               const SignQuery& meaning) {
  const NameResolver& resolver = known.classifier().resolver();
  std::set<std::string> kinds;
  if (const auto scene = resolver.FindScene(name))
    kinds.insert(resolver.graph().scenes[*scene].name);
  // An English name of an object, such as "piano", is not another language's name of a room.
  if (kinds.empty() && meaning.label.empty() && !IsTranslated(name)) {
    for (const std::string& called : ScenesCalled(name)) {
      if (resolver.FindExactScene(called)) kinds.insert(called);
    }
  }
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

std::vector<size_t> RoomsOfFamily(const KnownRooms& known, std::string_view name) {
  const NameResolver& resolver = known.classifier().resolver();
  const std::optional<SceneId> general = resolver.FindScene(name);
  std::set<std::optional<SceneId>> kinds;
  for (const Rule& rule : ParseRules(embedded::Vocabulary("scene_families.txt"))) {
    if (!general || resolver.FindExactScene(rule.head) != general) continue;
    for (const std::string_view kind : rule.items) kinds.insert(resolver.FindExactScene(kind));
  }
  kinds.erase(std::nullopt);
  std::vector<size_t> rooms;
  for (size_t i = 0; !kinds.empty() && i < known.rooms().size(); ++i) {
    if (kinds.contains(resolver.FindScene(known.rooms()[i].scene))) rooms.push_back(i);
  }
  return rooms;
}

std::optional<size_t> RoomByNumber(const Building& building, std::string_view request) {
  const auto number_of = [](std::string_view name, bool needs_plain) {
    std::string words = RoomKey(name);
    const size_t digit = words.find_first_of("0123456789");
    if (digit == std::string::npos) return std::string();
    const size_t start = words.rfind(' ', digit) + 1;
    const std::string before = words.substr(0, start);
    const bool is_plain =
        before.empty() || before == "room " || before == "number " || before == "no ";
    // In "bedroom 2", 2 is no door number.
    const bool is_on_door = is_plain || (!needs_plain && words.size() - start > 1);
    return is_on_door ? words.substr(start) : std::string();
  };
  const std::string number = number_of(request, /*needs_plain=*/true);
  std::optional<size_t> found;
  for (size_t i = 0; !number.empty() && i < building.rooms.size(); ++i) {
    if (number_of(building.rooms[i].name, /*needs_plain=*/false) != number) continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

std::optional<size_t> RoomWithWords(const Building& building, std::string_view request) {
  const std::string words = ' ' + RoomKey(request) + ' ';
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    if ((' ' + RoomKey(building.rooms[i].name) + ' ').find(words) != std::string::npos) return i;
  }
  return std::nullopt;
}

}  // namespace placegraph
