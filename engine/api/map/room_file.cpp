#include "engine/api/map/room_file.hpp"

#include <cmath>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

// A scene graph does not say how floors are joined, so a greater rise is taken for stairs.
constexpr double kMaxRiseOnOneFloor = 1.5;  // In metres.
constexpr std::string_view kOwnMap = "give another scene graph a map of its own";

bool IsNear(const Building::Room& a, const Building::Room& b) {
  constexpr double kMaxShift = 5;
  if (!a.position || !b.position) return true;
  const auto &p = *a.position, &q = *b.position;
  return std::hypot(p[0] - q[0], p[1] - q[1]) <= kMaxShift &&
         std::abs(p[2] - q[2]) <= kMaxRiseOnOneFloor;
}

}  // namespace

RoomFile::RoomFile(Building& building, const Classifier* classifier, std::optional<double> time)
    : building_(building), classifier_(classifier), time_(time) {
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    by_name_[RoomKey(building.rooms[i].name)] = i;
    for (const std::string& origin : OriginsOf(building.rooms[i])) by_origin_[origin] = i;
  }
}

// What the room is known by in its source, whatever the user calls it later.
std::string RoomFile::OriginOf(const Record& record, const std::optional<RoomNode>& node) {
  if (node) return NodeOrigin(std::to_string(node->id));
  const std::filesystem::path file = std::filesystem::absolute(record.file).lexically_normal();
  const std::string id = RoomKey(record.observation.id);
  if (id.empty()) {
    const std::string kind =
        "row:" + Words(file.filename().string() + ' ' + record.observation.scene);
    return fmt::format("{} {}", kind, ++unnamed_[kind]);
  }
  // Each floor's folder may have a room1.txt.
  const bool is_named_by_file = std::filesystem::path(record.observation.id).stem() == file.stem();
  return is_named_by_file
             ? fmt::format("file:{}/{}", Words(file.parent_path().filename().string()), id)
             : "id:" + id;
}

std::optional<size_t> RoomFile::Known(const std::string& origin, const std::string& name) const {
  if (const size_t* room = Find(by_origin_, origin)) return *room;
  const size_t* room = name.empty() ? nullptr : Find(by_name_, RoomKey(name));
  if (room == nullptr) return std::nullopt;
  // Two nodes or two files of one name are two rooms.
  const std::string kind = origin.substr(0, origin.find(':') + 1);
  const auto is_rival = [&](const std::string& other) { return other.starts_with(kind); };
  return kind != "id:" && std::ranges::any_of(OriginsOf(building_.rooms[*room]), is_rival)
             ? std::nullopt
             : std::optional(*room);
}

// Each scene graph numbers its rooms from 0, so an id alone does not identify a room.
void RoomFile::Compare(const Building::Room& known, const Building::Room& room,
                       const std::string& id) {
  if (known.node == room.node && !IsNear(known, room))
    Fail(kBadInput, "{} is not where the map's \"{}\" is, which has its id; {}", id, known.name,
         kOwnMap);
  std::set<std::string> before;
  for (const Building::Thing& object : known.objects) before.insert(SpellingKey(object.name));
  comparable_things_ += std::min(before.size(), room.objects.size());
  for (const Building::Thing& object : room.objects)
    shared_things_ += before.erase(SpellingKey(object.name));
}

void RoomFile::Add(const Record& record) {
  const Observation& observation = record.observation;
  const std::optional<RoomNode> node = std::exchange(node_, std::nullopt);
  const Evidence evidence(observation);
  const std::optional<double> time = IsDate(observation.t) ? observation.t : time_;
  Sightings sightings;
  sightings.Add(evidence, time, classifier_ ? classifier_->Query(evidence, {}) : Answer());
  for (const SignMeaning& sign : evidence.signs) sightings.Add(sign, time);
  Building::Room room = sightings.ToRoom();
  room.is_scene_given = !observation.scene.empty();
  if (room.is_scene_given) room.scene = observation.scene;
  const std::string origin = OriginOf(record, node);
  if (node) {
    room.node = std::to_string(node->id);
    room.position = node->position;
    for (const uint64_t neighbour : node->neighbours) {
      if (neighbour > node->id) edges_.emplace_back(node->id, neighbour);
    }
  } else {
    room.origins = {origin};
  }

  const bool is_named =
      !RoomKey(observation.id).empty() && (!node || node->is_named || !classifier_);
  const std::optional<size_t> known = Known(origin, is_named ? observation.id : "");
  if (known && node) Compare(building_.rooms[*known], room, observation.id);
  const size_t number = known.value_or(building_.rooms.size());
  if (!known) {
    if (number == kMaxRooms) Fail(kBadInput, "a map holds at most {} rooms", kMaxRooms);
    building_.rooms.push_back({is_named && !by_name_.contains(RoomKey(observation.id))
                                   ? observation.id
                                   : namer_.Next(is_named ? observation.id : room.scene)});
    by_name_[RoomKey(building_.rooms.back().name)] = number;
    namer_.Take(building_.rooms.back().name);
  }
  by_origin_[origin] = number;
  MergeRoom(room, building_.rooms[number]);
}

void RoomFile::Finish() {
  // Furniture stays, so a later state of a scene graph shares most things with the map.
  constexpr size_t kFewestToTell = 3;
  if (comparable_things_ >= kFewestToTell && 2 * shared_things_ < comparable_things_)
    Fail(kBadInput, "its rooms have other things than the map's rooms of the same ids; {}",
         kOwnMap);
  std::set<std::pair<size_t, size_t>> joined;
  for (const Building::Connection& link : building_.connections)
    joined.insert(std::minmax(link.from, link.to));
  for (const auto& [first, second] : edges_) {
    const size_t *from = Find(by_origin_, NodeOrigin(std::to_string(first))),
                 *to = Find(by_origin_, NodeOrigin(std::to_string(second)));
    // The user may have joined the two, or measured the way.
    if (!from || !to || *from == *to || !joined.insert(std::minmax(*from, *to)).second) continue;
    Building::Connection link = {*from, *to};
    link.distance = DistanceOf(link, building_);
    const auto &a = building_.rooms[*from].position, &b = building_.rooms[*to].position;
    if (!a || !b) link.kind = WayKind::kUnknown;
    if (a && b && std::abs((*a)[2] - (*b)[2]) > kMaxRiseOnOneFloor)
      link.via = NameOf(*(link.kind = WayKind::kStairs));
    building_.connections.push_back(link);
  }
}

Building ReadRooms(const std::filesystem::path& path, const ReadOptions& options, Building base) {
  RoomFile rooms(base, nullptr, std::nullopt);
  ReadOptions reading = options;
  reading.on_room = [&](const RoomNode& node) { rooms.SetNode(node); };
  ReadObservations({path}, reading, [&](const Record& record) { rooms.Add(record); });
  rooms.Finish();
  return base;
}

}  // namespace placegraph
