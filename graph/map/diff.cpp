#include "graph/map/diff.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

using Rooms = std::map<std::string, const Building::Room*>;

Rooms ByName(const Building& building) {
  Rooms rooms;
  for (const Building::Room& room : building.rooms) rooms[RoomKey(room.name)] = &room;
  return rooms;
}

// Leaves out the objects that a later visit missed.
std::map<std::string, Building::Thing> CurrentObjects(const Building::Room& room) {
  std::map<std::string, Building::Thing> objects;
  for (const Building::Thing& object : room.objects) {
    if (ShareSeenSince(room, object) <= kMissedShare) objects[SpellingKey(object.name)] = object;
  }
  return objects;
}

// A room was renamed if only its name differs between the maps.
void FindRenamed(const Building& before, const Rooms& rooms, Building& renamed,
                 std::vector<std::string>& changes) {
  const Rooms old = ByName(before);
  const auto contents = [](Building::Room room) {
    room.name.clear();
    for (Building::Thing& object : room.objects) object.seen.reset();
    return room;
  };
  std::vector<Building::Room> added;
  std::vector<std::string> names;
  for (const auto& [key, room] : rooms) {
    if (old.contains(key)) continue;
    added.push_back(contents(*room));
    names.push_back(room->name);
  }
  for (Building::Room& room : renamed.rooms) {
    if (rooms.contains(RoomKey(room.name)) || (room.objects.empty() && room.views.empty()))
      continue;
    const auto same = std::ranges::find(added, contents(room));
    if (same == added.end()) continue;
    *same = {};
    const std::string& name = names[same - added.begin()];
    changes.push_back(fmt::format("{} is now named {}", room.name, name));
    room.name = name;
  }
}

struct Moves {
  std::string name;
  std::vector<std::string> from, to;
};

void CompareRoom(const Building::Room& old, const Building::Room& room,
                 std::map<std::string, Moves>& moves, std::vector<std::string>& changes) {
  if (SceneKey(old.scene) != SceneKey(room.scene)) {
    changes.push_back(fmt::format("the kind of {} is now {}", room.name,
                                  room.scene.empty() ? "unknown" : Spoken(room.scene)));
  }
  auto before = CurrentObjects(old);
  for (const auto& [key, object] : CurrentObjects(room)) {
    const auto known = before.extract(key);
    if (known.empty()) {
      moves.try_emplace(key, Moves{object.name}).first->second.to.push_back(room.name);
    } else if (known.mapped().count != object.count) {
      changes.push_back(fmt::format("{} in {}: {}, was {}", object.name, room.name, object.count,
                                    known.mapped().count));
    }
  }
  for (const auto& [key, object] : before)
    moves.try_emplace(key, Moves{object.name}).first->second.from.push_back(room.name);
  if (old.position != room.position) changes.push_back(room.name + " has another position");
  if (!std::ranges::equal(old.views, room.views, {}, &Building::View::values,
                          &Building::View::values))
    changes.push_back(room.name + " has other views");
}

std::set<std::string> SignsAndConnections(const Building& building) {
  std::set<std::string> all;
  for (const Building::Room& room : building.rooms) {
    for (const Building::Notice& sign : room.signs)
      all.insert(fmt::format("sign in {}: {}", room.name, ToText(sign)));
  }
  for (const Building::Connection& link : building.connections) {
    const std::string &from = building.rooms[link.from].name, &to = building.rooms[link.to].name;
    const bool is_turned = !link.is_one_way && to < from;
    all.insert(fmt::format(
        "connection: {} to {}{}{}{}", is_turned ? to : from, is_turned ? from : to,
        WayText(link).empty() ? "" : " by " + WayText(link), link.is_one_way ? ", one way" : "",
        link.distance ? fmt::format(", {:.1f} m", *link.distance) : ""));
  }
  return all;
}

}  // namespace

std::string ToText(const Building::Notice& sign) {
  std::vector<std::string> parts = {sign.words.empty() ? Spoken(sign.label) : sign.words, sign.text,
                                    sign.direction.empty() ? "" : "-> " + Spoken(sign.direction)};
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, " "));
}

std::vector<std::string> Differences(const Building& before, const Building& after) {
  std::vector<std::string> changes;
  const Rooms rooms = ByName(after);
  Building renamed = before;
  FindRenamed(before, rooms, renamed, changes);
  Rooms old = ByName(renamed);
  std::map<std::string, Moves> moves;
  for (const auto& [key, room] : rooms) {
    const auto known = old.extract(key);
    known.empty() ? changes.push_back("new room: " + room->name)
                  : CompareRoom(*known.mapped(), *room, moves, changes);
  }
  for (const auto& [key, room] : old) changes.push_back("room gone: " + room->name);
  for (const auto& [key, move] : moves) {
    const std::string from = fmt::to_string(fmt::join(move.from, ", ")),
                      to = fmt::to_string(fmt::join(move.to, ", "));
    changes.push_back(move.from.empty() ? fmt::format("{} is new in {}", move.name, to)
                      : move.to.empty()
                          ? fmt::format("{} is gone from {}", move.name, from)
                          : fmt::format("{} moved from {} to {}", move.name, from, to));
  }
  std::set<std::string> lost = SignsAndConnections(renamed);
  for (const std::string& item : SignsAndConnections(after)) {
    if (lost.erase(item) == 0) changes.push_back("new " + item);
  }
  for (const std::string& item : lost) changes.push_back("lost " + item);
  return changes;
}

}  // namespace placegraph
