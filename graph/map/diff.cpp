#include "graph/map/diff.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"

namespace placegraph {
namespace {

using Rooms = std::map<std::string, const Building::Room*>;

Rooms ByName(const Building& building) {
  Rooms rooms;
  for (const Building::Room& room : building.rooms) rooms[RoomKey(room.name)] = &room;
  return rooms;
}

// Without those that a later visit missed.
std::map<std::string, Building::Thing> Things(const Building::Room& room) {
  std::map<std::string, Building::Thing> things;
  for (const Building::Thing& thing : room.objects) {
    if (ShareSeenSince(room, thing) <= kMostOfRoom) things[SpellingKey(thing.name)] = thing;
  }
  return things;
}

// Names that only one map has, of rooms that are otherwise the same.
void FindRenamed(const Building& before, const Rooms& rooms, Building& renamed,
                 std::vector<std::string>& changes) {
  const Rooms old = ByName(before);
  const auto contents = [](Building::Room room) {
    room.name.clear();
    for (Building::Thing& thing : room.objects) thing.seen.reset();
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
  auto before = Things(old);
  for (const auto& [key, thing] : Things(room)) {
    const auto known = before.extract(key);
    if (known.empty()) {
      moves.try_emplace(key, Moves{thing.name}).first->second.to.push_back(room.name);
    } else if (known.mapped().count != thing.count) {
      changes.push_back(fmt::format("{} in {}: {}, was {}", thing.name, room.name, thing.count,
                                    known.mapped().count));
    }
  }
  for (const auto& [key, thing] : before)
    moves.try_emplace(key, Moves{thing.name}).first->second.from.push_back(room.name);
  if (old.position != room.position) changes.push_back(room.name + " has another position");
  if (old.views != room.views) changes.push_back(room.name + " has other views");
}

// Its signs and connections.
std::set<std::string> Fittings(const Building& building) {
  std::set<std::string> all;
  for (const Building::Room& room : building.rooms) {
    for (const Building::Notice& sign : room.signs)
      all.insert(fmt::format("sign in {}: {}", room.name, ToText(sign)));
  }
  for (const Building::Connection& link : building.connections) {
    const auto [first, second] =
        std::minmax(building.rooms[link.from].name, building.rooms[link.to].name);
    all.insert(fmt::format("connection: {} to {}{}{}", first, second,
                           link.via.empty() ? "" : " by " + link.via,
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
  std::set<std::string> fittings = Fittings(renamed);
  for (const std::string& fitting : Fittings(after)) {
    if (fittings.erase(fitting) == 0) changes.push_back("new " + fitting);
  }
  for (const std::string& fitting : fittings) changes.push_back("lost " + fitting);
  return changes;
}

}  // namespace placegraph
