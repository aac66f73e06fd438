// Brings a published map into a building, and keeps what users have added to an earlier state of
// it.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "ingest/maps/published.hpp"
#include "placegraph/map.hpp"

namespace placegraph {
namespace {

constexpr size_t kNew = SIZE_MAX;

std::vector<std::string> Describe(const Building& read) {
  constexpr size_t kMaxNamed = 5;
  const std::vector<size_t> parts = Parts(read, [](const auto&) { return true; });
  std::set<std::optional<double>> levels;
  std::map<std::string, std::map<size_t, size_t>>
      sizes;  // By site and part, of the places that can be goals.
  size_t goals = 0, signposts = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Building::Room& room = read.rooms[i];
    if (room.level) levels.insert(room.level);
    sizes[room.site][parts[i]] += room.is_waypoint ? 0 : 1;
    goals += room.is_waypoint ? 0 : 1;
  }
  for (const Building::Connection& link : read.connections)
    signposts += 2 - std::ranges::count(link.signposts, "");
  std::vector<std::string> lines = {fmt::format(
      "{}{}, {}, {} and {}, on {}.",
      sizes.size() > 1 ? Plural(sizes.size(), "station") + ", with " : "",
      Plural(goals, "named place"), Plural(parts.size() - goals, "point") + " between them",
      Plural(read.connections.size(), "way"), Plural(signposts, "signpost"),
      Plural(levels.size(), "level"))};
  std::map<std::string, size_t> mains;
  for (const auto& [site, own] : sizes)
    mains[site] =
        std::ranges::max_element(own, {}, [](const auto& part) { return part.second; })->first;
  std::vector<std::string> apart;
  size_t count = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Building::Room& room = read.rooms[i];
    if (room.is_waypoint || parts[i] == mains[room.site]) continue;
    if (++count <= kMaxNamed) apart.push_back(room.name);
  }
  if (count > 0) {
    lines.push_back(fmt::format(
        "Not connected to the rest: {}, such as {}. `map connect` adds a way that you know of.",
        Plural(count, "named place"), fmt::join(apart, "; ")));
  }
  return lines;
}

// Namesakes get their ids after their names. A number would make "Platform" into "Platform 2".
void NameApart(Building& building, const std::vector<size_t>& imported) {
  NameMap<size_t> uses;
  for (const Building::Room& room : building.rooms) ++uses[RoomKey(room.name)];
  for (const size_t number : std::set(imported.begin(), imported.end())) {
    Building::Room& room = building.rooms[number];
    if (room.is_renamed || room.id.empty() ||
        (uses[RoomKey(room.name)] == 1 && room.name != "point"))
      continue;
    std::string name = fmt::format("{} ({})", room.name, room.id);
    for (int again = 2; uses[RoomKey(name)]++ > 0; ++again)
      name = fmt::format("{} ({} {})", room.name, room.id, again);
    room.name = name;
  }
}

void Refresh(Building::Room read, Building::Room& room) {
  constexpr double kElsewhere = 500;
  if (room.id != read.id) return;  // The user has joined it to another.
  if (room.position && read.position && Apart(*room.position, *read.position) > kElsewhere)
    Fail(kBadInput, "the map has another place with the id {}; use a map for each source", read.id);
  if (room.is_renamed) read.name = room.name, read.is_renamed = true, read.is_waypoint = false;
  // What was seen has a time, and what the source said has none.
  std::erase_if(room.signs, [](const Building::Notice& sign) { return !sign.seen; });
  if (!room.is_scene_taught) room.scene.clear(), room.is_scene_given = false;
  if (!read.poses.empty()) room.poses.clear();
  room.bars_wheelchairs = false;
  MergeRoom(room, read);
  std::erase(read.origins, IdOrigin(read.id));
  room = std::move(read);
}

// For each room that was read, its number in the building, or kNew.
std::vector<size_t> MatchRooms(const Building& read, const Building& building) {
  NameMap<size_t> known;
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    for (const std::string& origin : building.rooms[i].origins) known.emplace(origin, i);
  }
  for (size_t i = 0; i < building.rooms.size(); ++i) known[IdOrigin(building.rooms[i].id)] = i;
  std::vector<size_t> numbers;
  std::set<std::string_view> ids;
  for (const Building::Room& room : read.rooms) {
    if (!ids.insert(room.id).second) Fail(kBadInput, "two places have the id {}", room.id);
    const size_t* number = Find(known, IdOrigin(room.id));
    numbers.push_back(number ? *number : kNew);
  }
  return numbers;
}

// For each room of the building, whether this is a later state of its site.
std::vector<bool> Superseded(const Building& read, const Building& building,
                             const std::vector<size_t>& numbers) {
  std::map<std::string, int> votes;
  for (const Building::Room& room : building.rooms) votes[room.site] -= room.id.empty() ? 0 : 1;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != kNew)
      votes[building.rooms[numbers[i]].site] +=
          building.rooms[numbers[i]].site == read.rooms[i].site ? 10 : 2;
  }
  std::vector<bool> is_superseded;
  is_superseded.reserve(building.rooms.size());
  for (const Building::Room& room : building.rooms)
    is_superseded.push_back(!room.id.empty() && votes[room.site] > 0);
  return is_superseded;
}

// Returns the ids of the closed or corrected ways that the source no longer has.
std::set<std::string> MergeWays(const Building& read, const std::vector<size_t>& numbers,
                                const std::vector<bool>& is_superseded, Building& building) {
  using Ends = std::pair<size_t, size_t>;
  using Key = std::pair<std::string, Ends>;
  const auto key_of = [](const Building::Connection& link) {
    return Key(link.id, std::minmax(link.from, link.to));
  };
  std::vector<Building::Connection> added;
  std::set<Key> keys;
  for (Building::Connection link : read.connections) {
    link.from = numbers[link.from], link.to = numbers[link.to];
    if (link.from != link.to) keys.insert(key_of(added.emplace_back(std::move(link))));
  }
  // A way whose id has gone is known by its ends, since feeds renumber their rows.
  std::map<Key, Building::Connection> changed;
  NameMap<double> closed;
  std::set<std::string> lost;
  std::erase_if(building.connections, [&](const Building::Connection& link) {
    const Key key = key_of(link);
    if (link.id.empty() ||
        !((is_superseded[link.from] && is_superseded[link.to]) || keys.contains(key)))
      return false;
    if (link.closed_until) closed[link.id] = *link.closed_until;
    if (link.is_edited || link.closed_until)
      changed[keys.contains(key) ? key : Key("", key.second)] = link, lost.insert(link.id);
    return true;
  });
  for (Building::Connection& link : added) {
    auto own = changed.find(key_of(link));
    if (own == changed.end()) own = changed.find({"", key_of(link).second});
    if (own != changed.end())
      lost.erase(own->second.id), link.closed_until = own->second.closed_until;
    if (own != changed.end() && own->second.is_edited) {
      // A user's correction stands, but it hides no steps, slope or direction that the source has.
      const Building::Connection source = std::exchange(link, own->second);
      link.id = source.id;
      link.has_steps = link.has_steps || source.has_steps ||
                       (HasSteps(KindOf(source)) && !HasSteps(KindOf(link)));
      link.bars_wheelchairs = link.bars_wheelchairs || source.bars_wheelchairs;
      if (source.is_one_way && link.from != source.from) Reverse(link);
      link.is_one_way = link.is_one_way || source.is_one_way;
    }
    if (const double* until = Find(closed, link.id))
      link.closed_until = *until, lost.erase(link.id);
    building.connections.push_back(std::move(link));
  }
  return lost;
}

// Those that the source has dropped, unless the user has added to them.
void RemoveVanished(std::vector<bool> is_gone, Building& building) {
  for (const Building::Connection& link : building.connections)
    is_gone[link.from] = is_gone[link.to] = false;
  std::vector<size_t> numbers;
  std::vector<Building::Room> kept;
  for (Building::Room& room : building.rooms) {
    const bool stays =
        !is_gone[numbers.size()] || !room.objects.empty() || !room.views.empty() || room.is_renamed;
    numbers.push_back(kept.size());
    if (stays) kept.push_back(std::move(room));
  }
  building.rooms = std::move(kept);
  for (Building::Connection& link : building.connections)
    link.from = numbers[link.from], link.to = numbers[link.to];
}

// Returns as MergeWays does.
std::set<std::string> Merge(const Building& read, Building& building) {
  std::vector<size_t> numbers = MatchRooms(read, building);
  std::vector<bool> is_superseded = Superseded(read, building, numbers);
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != kNew) {
      Refresh(read.rooms[i], building.rooms[numbers[i]]);
    } else {
      numbers[i] = building.rooms.size();
      building.rooms.push_back(read.rooms[i]);
    }
  }
  is_superseded.resize(building.rooms.size());
  std::set<std::string> lost = MergeWays(read, numbers, is_superseded, building);
  NameApart(building, numbers);
  for (const size_t number : numbers) is_superseded[number] = false;
  RemoveVanished(std::move(is_superseded), building);
  building.published = read.published;
  building.credit = read.credit;
  building.origin = read.origin;
  return lost;
}

}  // namespace

bool IsPublishedMap(const std::filesystem::path& path) {
  return !IsMapFile(path) && IsPublished(path);
}

std::vector<std::string> MapEditor::Import(const std::filesystem::path& path,
                                           const std::string& station) {
  Draft draft(building_.origin);
  ReadPublished(path, station, draft);
  const Building& read = draft.building;
  std::vector<std::string> lines = Describe(read);
  lines[0] = fmt::format("Read {} as {}: {}", path.string(), read.published, lines[0]);
  std::ranges::move(draft.Notes(), std::back_inserter(lines));
  try {
    if (!building_.published.empty() && building_.published != read.published)
      Fail(kBadInput, "this is {}, and the map is from {}; use a map for each source",
           read.published, building_.published);
    Building merged = building_;
    if (const std::set<std::string> lost = Merge(read, merged); !lost.empty()) {
      lines.push_back(
          fmt::format("The source no longer has these ways, so your closures and corrections of "
                      "them are gone: {}.",
                      fmt::join(lost, ", ")));
    }
    CheckBuilding(merged);
    building_ = std::move(merged);
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", path.string(), error.what());
  }
  return lines;
}

}  // namespace placegraph
