#include "engine/api/map/room_file.hpp"

#include <cmath>

#include "graph/base/fail.hpp"
#include "graph/map/rooms.hpp"

namespace placegraph {
namespace {

// A scene graph does not say how floors are joined, so a greater rise is taken for stairs.
constexpr double kMaxRiseOnOneFloor = 1.5;  // In metres.

// Each scene graph numbers its rooms from 0, so an id alone does not identify a room.
bool MayBeOneRoom(const Building::Room& a, const Building::Room& b) {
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
    if (!building.rooms[i].node.empty()) by_node_[building.rooms[i].node] = i;
  }
}

void RoomFile::Add(const Observation& observation) {
  const std::optional<RoomNode> node = std::exchange(node_, std::nullopt);
  const Evidence evidence(observation);
  const std::optional<double> time = IsDate(observation.t) ? observation.t : time_;
  Sightings sightings;
  sightings.Add(evidence, time, classifier_ ? classifier_->Query(evidence, {}) : Answer());
  for (const SignMeaning& sign : evidence.signs) sightings.Add(sign, time);
  Building::Room room = sightings.ToRoom();
  room.is_scene_given = !observation.scene.empty();
  if (room.is_scene_given) room.scene = observation.scene;
  const bool is_named =
      !RoomKey(observation.id).empty() && (!node || node->is_named || !classifier_);
  if (node) {
    room.node = std::to_string(node->id);
    room.position = node->position;
    for (const uint64_t neighbour : node->neighbours) {
      if (neighbour > node->id) edges_.emplace_back(node->id, neighbour);
    }
  }

  // A scene graph may give two rooms one name, and a file may give one room twice.
  const size_t* same_name = is_named ? Find(by_name_, RoomKey(observation.id)) : nullptr;
  const size_t* known = node ? Find(by_node_, room.node) : nullptr;
  if (known && !MayBeOneRoom(building_.rooms[*known], room)) {
    Fail(kBadInput,
         "{} is not where the map's \"{}\" is, which has its id; give another scene graph a map of "
         "its own",
         observation.id, building_.rooms[*known].name);
  }
  if (!known && same_name && (!node || building_.rooms[*same_name].node.empty())) known = same_name;
  const size_t number = known ? *known : building_.rooms.size();
  if (!known) {
    if (number == kMaxRooms) Fail(kBadInput, "a map holds at most {} rooms", kMaxRooms);
    building_.rooms.push_back({is_named && !same_name
                                   ? observation.id
                                   : namer_.Next(is_named ? observation.id : room.scene)});
    by_name_[RoomKey(building_.rooms.back().name)] = number;
    namer_.Take(building_.rooms.back().name);
  }
  if (node) by_node_[room.node] = number;
  MergeRoom(room, building_.rooms[number]);
}

void RoomFile::Finish() {
  for (const auto& [first, second] : edges_) {
    const size_t *from = Find(by_node_, std::to_string(first)),
                 *to = Find(by_node_, std::to_string(second));
    if (!from || !to) continue;
    Building::Connection link = {*from, *to};
    const auto &a = building_.rooms[*from].position, &b = building_.rooms[*to].position;
    if (a && b) {
      const double rise = (*a)[2] - (*b)[2];
      link.distance =
          std::round(100 * std::hypot((*a)[0] - (*b)[0], (*a)[1] - (*b)[1], rise)) / 100;
      const auto joins_them = [&](const auto& known) { return Joins(known, *from, *to); };
      if (std::abs(rise) > kMaxRiseOnOneFloor &&
          std::ranges::none_of(building_.connections, joins_them))
        link.via = "stairs";
    }
    Connect(link, building_);
  }
}

}  // namespace placegraph
