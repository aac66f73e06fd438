#include <algorithm>
#include <ctime>
#include <set>
#include <utility>

#include "engine/api/map/input_kind.hpp"
#include "engine/api/map/map_input.hpp"
#include "engine/api/open.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "placegraph/map.hpp"
#include "query/map/plates.hpp"
#include "query/map/sightings.hpp"

namespace placegraph {

namespace {

// Steps from a third room stay on the map. Those between the two, or on a staircase that both lead
// to, would not.
bool WouldJoinHideRide(const Building& building, size_t a, size_t b) {
  const auto &first = building.rooms[a].level, &second = building.rooms[b].level;
  if (first && second && first != second) return true;
  if (const auto& own = building.rooms[a].poses, &other = building.rooms[b].poses;
      !own.empty() && !other.empty()) {
    const double rise = MiddlePose(own).z - MiddlePose(other).z;
    if (std::abs(rise) >= kMinFlight && ArePartedBySteps(building, a, b)) return true;
  }
  std::vector<int> ends(building.rooms.size());
  for (const Building::Connection& link : building.connections) {
    for (const auto& [here, there] : {std::pair(link.from, link.to), {link.to, link.from}})
      ends[there] |= (here == a ? 1 : 0) | (here == b ? 2 : 0);
  }
  bool are_next = ends[b] != 0;
  for (size_t i = 0; i < ends.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    are_next = are_next || (ends[i] == 3 && WayKindOfRoom(room, room.scene) != WayKind::kLevel);
  }
  return are_next && ArePartedBySteps(building, a, b);
}

// Throws kNotFound if there are none.
std::vector<size_t> WaysCalled(const Building& building, std::string_view name) {
  const std::vector<Building::Connection>& links = building.connections;
  const auto those = [&](auto is_meant) {
    std::vector<size_t> found;
    for (size_t i = 0; i < links.size(); ++i) {
      if (is_meant(links[i])) found.push_back(i);
    }
    return found;
  };
  const std::string key = SpellingKey(name);
  std::vector<size_t> found = those([&](auto& link) {
    return !key.empty() && (link.id == name || SpellingKey(link.via) == key);
  });
  if (const std::optional<size_t> room = found.empty() ? FindRoom(building, name) : std::nullopt) {
    const bool is_ride =
        WayKindOfRoom(building.rooms[*room], building.rooms[*room].scene) != WayKind::kLevel;
    found = those([&](auto& link) {
      return (link.from == room || link.to == room) &&
             (is_ride || KindOf(link) == WayKind::kLift || HasSteps(KindOf(link)));
    });
  }
  if (found.empty())
    Fail(kNotFound,
         "the map has no way \"{}\"; give its name, or the `way_id` that `route` prints in JSON",
         name);
  // A feed may give a lift as one row up and one down.
  std::set<std::pair<size_t, size_t>> rides;
  for (const size_t i : found) {
    if (KindOf(links[i]) == WayKind::kLift && links[i].is_one_way)
      rides.emplace(links[i].to, links[i].from);
  }
  for (const size_t back : those([&](auto& link) {
         return KindOf(link) == WayKind::kLift && link.is_one_way &&
                rides.contains({link.from, link.to});
       })) {
    if (std::ranges::count(found, back) == 0) found.push_back(back);
  }
  return found;
}

}  // namespace

MapEditor::MapEditor(Building& building, Engine engine, std::optional<double> time)
    : building_(building),
      engine_(std::move(engine)),
      time_(time.value_or(static_cast<double>(std::time(nullptr)))),
      is_time_given_(time.has_value()) {
  CheckTime(time_);
}

MapEditor::Input MapEditor::AddFile(const std::filesystem::path& path, const ReadOptions& options,
                                    Input input, double frames_per_second) {
  return AddFiles({&path, 1}, options, input, frames_per_second)[0];
}

std::vector<MapEditor::Input> MapEditor::AddFiles(std::span<const std::filesystem::path> paths,
                                                  const ReadOptions& options, Input input,
                                                  double frames_per_second) {
  std::vector<Input> kinds;
  std::optional<MapInput> open;
  for (const std::filesystem::path& path : paths) {
    Input& kind = kinds.emplace_back(input);
    if (input == Input::kPublished || IsPublishedMap(path)) {
      if (open) open->Finish();
      open.reset();
      kind = Input::kPublished;
      Import(path);
      continue;
    }
    std::vector<Record> sample;
    std::optional<RoomNode> node;
    bool is_first = true;
    const auto add = [&](const Record& record) {
      const std::optional<double> t = record.observation.t;
      if (std::exchange(is_first, false) &&
          !(kind == Input::kWalk && open && IsContinued(open->last_time(), t))) {
        if (open) open->Finish();
        open.emplace(building_, EngineInternals::ClassifierOf(engine_), time_, is_time_given_,
                     frames_per_second);
      }
      if (kind == Input::kRooms) return open->AddRoom(record, std::exchange(node, std::nullopt));
      Evidence evidence(record.observation);
      open->AddFrame(evidence, t);
    };
    const auto tell_kind = [&] {
      kind = IsWalk(sample) ? Input::kWalk : Input::kRooms;
      std::ranges::for_each(sample, add);
    };
    ReadOptions reading = options;
    reading.on_room = [&](const RoomNode& next) { kind = Input::kRooms, node = next; };
    ReadObservations({path}, reading, [&](const Record& record) {
      if (kind != Input::kTold) return add(record);
      sample.push_back(record);
      if (sample.size() == kInputSample) tell_kind();
    });
    if (kind == Input::kTold) tell_kind();
  }
  if (open) open->Finish();
  return kinds;
}

void MapEditor::AddWalk(const Frames& frames, double frames_per_second) {
  MapInput walk(building_, EngineInternals::ClassifierOf(engine_), time_, is_time_given_,
                frames_per_second);
  while (const std::optional<Frame> frame = frames()) {
    Evidence evidence(*frame);
    walk.AddFrame(evidence, frame->t);
  }
  walk.Finish();
}

void MapEditor::Teach(const std::string& room, const Frames& frames, std::string_view scene) {
  const Classifier& classifier = EngineInternals::ClassifierOf(engine_);
  const NameResolver& resolver = classifier.resolver();
  const std::string kind = scene.empty() ? "" : resolver.graph().scenes[resolver.Scene(scene)].name;
  CheckBuilding({{{room}}});
  Sightings sightings;
  std::optional<double> last;
  while (const std::optional<Frame> frame = frames()) {
    const Evidence evidence(*frame);
    // In a stream, a frame counts only for the time since the one before.
    const double since =
        frame->t ? *frame->t - std::exchange(last, frame->t).value_or(*frame->t) : -1;
    const double seconds =
        since < 0 ? Sightings::kPhotographSeconds : std::max(since, 1 / Tracker::kUsualFrameRate);
    const double seen = IsDate(frame->t) ? frame->t.value_or(time_) : time_;
    sightings.Add(evidence, seen, classifier.Query(evidence, {}), seconds);
    for (const SignMeaning& sign : evidence.signs) {
      if (sign.sign != "words" || !sign.direction.empty() || !PlateName(resolver, sign).empty())
        sightings.Add(sign, seen);
    }
  }
  const size_t number = FindRoom(building_, room).value_or(building_.rooms.size());
  if (number == building_.rooms.size()) building_.rooms.push_back({room});
  Building::Room& taught = building_.rooms[number];
  MergeRoom(sightings.ToRoom(), taught);
  if (kind.empty()) return;
  taught.scene = kind;
  taught.is_scene_given = taught.is_scene_taught = true;
}

void MapEditor::Connect(std::string_view from, std::string_view to, std::optional<double> distance,
                        const std::string& via, const WayOptions& way) {
  const Building::Connection link = {RoomNamed(building_, from),
                                     RoomNamed(building_, to),
                                     distance,
                                     std::string(Trim(via)),
                                     way.kind,
                                     way.is_one_way,
                                     way.seconds};
  CheckConnection(building_, link);
  placegraph::Connect(link, building_);
}

void MapEditor::Rename(std::string_view room, const std::string& name) {
  const size_t renamed = RoomNamed(building_, room);
  if (FindRoom(building_, name).value_or(renamed) != renamed)
    Fail(kBadInput, "the map has a room \"{}\" already; join the two if they are one", name);
  CheckBuilding({{{name}}});
  Building::Room& own = building_.rooms[renamed];
  // The old name may have been all that told of its steps.
  const WayKind way = WayKindOfRoom(own, own.scene);
  if (HasSteps(way) && !HasSteps(WayKindOfRoom(name, own.scene))) {
    own.scene = way == WayKind::kStairs ? "staircase" : "escalator/indoor";
    own.is_scene_given = own.is_scene_taught = true;
  }
  own.name = name;
  own.is_renamed = !own.id.empty();
  own.is_waypoint = false;
}

void MapEditor::Join(std::string_view room, std::string_view other) {
  const size_t kept = RoomNamed(building_, room), gone = RoomNamed(building_, other);
  if (kept == gone) Fail(kBadInput, "\"{}\" and \"{}\" are one room already", room, other);
  const Building::Room &a = building_.rooms[kept], &b = building_.rooms[gone];
  if (HasSteps(WayKindOfRoom(b, b.scene)) && !HasSteps(WayKindOfRoom(a, a.scene)))
    Fail(kBadInput,
         "\"{}\" has steps, which the map would lose; give it as the first of the two rooms",
         b.name);
  if (!HasSteps(WayKindOfRoom(a, a.scene)) && WouldJoinHideRide(building_, kept, gone)) {
    Fail(kBadInput,
         "there are steps or a lift between \"{}\" and \"{}\", which the map would lose; "
         "if they are on one level, connect them with `kind=level` first",
         a.name, b.name);
  }
  MergeRoom(building_.rooms[gone], building_.rooms[kept]);
  RemoveRoom(building_, gone, kept);
}

void MapEditor::SetLevel(std::string_view room, double level) {
  CheckBuilding({{{.name = "room", .level = level}}});
  building_.rooms[RoomNamed(building_, room)].level = level;
}

size_t MapEditor::Close(std::string_view way, std::optional<double> until) {
  CheckTime(until);
  const std::vector<size_t> ways = WaysCalled(building_, way);
  for (const size_t i : ways) building_.connections[i].closed_until = until.value_or(kUntilOpened);
  return ways.size();
}

size_t MapEditor::Open(std::string_view way) {
  const std::vector<size_t> ways = WaysCalled(building_, way);
  for (const size_t i : ways) building_.connections[i].closed_until.reset();
  return ways.size();
}

void MapEditor::Forget(std::string_view room) { RemoveRoom(building_, RoomNamed(building_, room)); }

}  // namespace placegraph
