#include "graph/map/rooms.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/poses.hpp"
#include "graph/map/ways.hpp"
#include "graph/names/suggest.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

constexpr double kMaxDistance = 1e6;  // In metres, and in seconds.
constexpr double kMaxLevel = 1000;

void CheckText(std::string_view text) {
  if (text.size() > kMaxNameBytes || !IsUtf8(text))
    Fail(kBadInput, "a name must be UTF-8, of at most {} bytes", kMaxNameBytes);
}

void CheckRoom(const Building::Room& room) {
  for (const std::string& text :
       {room.name, room.scene, room.node, room.id, room.site, room.level_name})
    CheckText(text);
  if (const auto& at = room.position) CheckPose({(*at)[0], (*at)[1], (*at)[2]});
  for (const auto& [x, y] : room.outline) CheckPose({x, y});
  std::ranges::for_each(room.origins, [](const std::string& origin) {
    if (!IsUtf8(origin)) Fail(kBadInput, "an origin must be UTF-8");
  });
  if (room.level && !(std::abs(*room.level) <= kMaxLevel))
    Fail(kBadInput, "a level must be from -{0} to {0}", kMaxLevel);
  if (RoomKey(room.name).empty()) Fail(kBadInput, "a room has no name");
  for (const Building::Thing& object : room.objects) {
    CheckObject({object.name, object.count});
    CheckTime(object.seen);
    if (object.pose) CheckPose(*object.pose);
  }
  if (room.poses.size() > kMaxPosesInRoom)
    Fail(kBadInput, "\"{}\" must have at most {} poses", room.name, kMaxPosesInRoom);
  std::ranges::for_each(room.poses, CheckPose);
  for (const Building::Notice& sign : room.signs) {
    CheckTime(sign.seen);
    CheckSign(ToSign(sign));
  }
  std::map<std::string_view, size_t> counts;
  for (const Building::View& view : room.views) {
    CheckTime(view.seen);
    const ViewKind& kind = ViewKindOf(view.model);
    if (view.values.size() != kind.length || ++counts[kind.model] > kind.most_in_room) {
      Fail(kBadInput, "\"{}\" must have at most {} views by {}, of {} numbers each", room.name,
           kind.most_in_room, kind.model, kind.length);
    }
  }
}

// Phones and editors curl an apostrophe.
std::string StraightKey(std::string_view name) {
  return RoomKey(ReplaceAll(ReplaceAll(std::string(name), "’", "'"), "‘", "'"));
}

size_t CountViews(const Building::Room& room, std::string_view model) {
  return std::ranges::count(room.views, model, &Building::View::model);
}

template <typename Item, typename Key>
void KeepLatest(const std::vector<Item>& others, std::vector<Item>& items, Key key) {
  std::map<decltype(key(items[0])), size_t> indices;
  for (size_t i = 0; i < items.size(); ++i) indices.emplace(key(items[i]), i);
  for (const Item& other : others) {
    const auto [index, is_new] = indices.emplace(key(other), items.size());
    if (is_new) {
      items.push_back(other);
    } else if (other.seen >= items[index->second].seen) {
      items[index->second] = other;
    }
  }
}

}  // namespace

// Words, not SpellingKey: room 1-11 is not room 11-1.
std::string RoomKey(std::string_view name) { return Words(name); }

RoomIndex::RoomIndex(const Building& building) {
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    if (!room.id.empty()) by_id_.emplace(room.id, i);
    by_name_.emplace(RoomKey(room.name), i);
  }
  // These come second, so that they never hide a room's own name or id.
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    if (room.name.find_first_of("'\xe2") != std::string::npos)
      by_name_.emplace(StraightKey(room.name), i);
    if (!room.node.empty()) by_name_.emplace(room.node, i);
    for (const std::string& origin : room.origins) {
      if (origin.starts_with(IdOrigin(""))) by_id_.emplace(origin.substr(IdOrigin("").size()), i);
    }
  }
}

std::optional<size_t> RoomIndex::Find(std::string_view name) const {
  if (const size_t* room = placegraph::Find(by_id_, name)) return *room;
  const std::string key = RoomKey(name);
  for (const std::string& each :
       {key, key.starts_with("the ") ? key.substr(4) : "the " + key, StraightKey(name)}) {
    if (const size_t* room = placegraph::Find(by_name_, each)) return *room;
  }
  return std::nullopt;
}

std::optional<size_t> FindRoom(const Building& building, std::string_view name) {
  const auto found = std::ranges::find(building.rooms, name, &Building::Room::name);
  if (found != building.rooms.end()) return found - building.rooms.begin();
  return RoomIndex(building).Find(name);
}

std::string SpokenName(const Building::Room& room) {
  return room.id.empty() ? room.name : room.name.substr(0, room.name.rfind(" (" + room.id));
}

std::vector<std::string> SuggestRooms(const Building& building, std::string_view name) {
  return Suggest(name, NameViews(building.rooms));
}

size_t RoomNamed(const Building& building, std::string_view name) {
  if (const auto room = FindRoom(building, name)) return *room;
  Fail(kNotFound, "the map has no room \"{}\"{}", name, DidYouMean(SuggestRooms(building, name)));
}

void CheckBuilding(const Building& building) {
  if (building.rooms.size() > kMaxRooms) Fail(kBadInput, "a map holds at most {} rooms", kMaxRooms);
  std::set<std::string> names;
  for (const Building::Room& room : building.rooms) {
    CheckRoom(room);
    if (!names.insert(RoomKey(room.name)).second)
      Fail(kBadInput, "two rooms are named \"{}\"", room.name);
  }
  for (const Building::Connection& link : building.connections) CheckConnection(building, link);
}

void CheckConnection(const Building& building, const Building::Connection& link) {
  for (const std::string& text : {link.via, link.id, link.signposts[0], link.signposts[1]})
    CheckText(text);
  CheckTime(link.closed_until);
  if (link.poses) std::ranges::for_each(*link.poses, CheckPose);
  if (std::max(link.from, link.to) >= building.rooms.size() || link.from == link.to)
    Fail(kBadInput, "a connection must join two rooms of the map");
  if (link.distance && !(*link.distance >= 0 && *link.distance <= kMaxDistance))
    Fail(kBadInput, "a distance must be from 0 to {} metres", kMaxDistance);
  if (link.seconds && !(*link.seconds >= 0 && *link.seconds <= kMaxDistance))
    Fail(kBadInput, "a time must be from 0 to {} seconds", kMaxDistance);
}

Sign ToSign(const Building::Notice& sign) {
  return {.label = sign.label, .text = sign.text, .direction = sign.direction, .words = sign.words};
}

void CheckTime(std::optional<double> seconds) {
  constexpr double kLatest = 1e10;
  if (seconds && !(*seconds >= 0 && *seconds < kLatest))
    Fail(kBadInput, "a time must be in seconds since 1970, and {} is not", *seconds);
}

double ShareSeenSince(const Building::Room& room, const Building::Thing& object) {
  if (!object.seen || room.objects.size() < 2) return 0;
  const auto is_later = [after = *object.seen + kOneVisitSeconds](const Building::Thing& other) {
    return other.seen > after;
  };
  return static_cast<double>(std::ranges::count_if(room.objects, is_later)) /
         static_cast<double>(room.objects.size() - 1);
}

Building::View Quantised(const View& view, std::optional<double> seen) {
  float largest = 1e-9F;
  for (const float value : view.values) largest = std::max(largest, std::abs(value));
  Building::View quantised = {view.model, std::vector<int8_t>(view.values.size()), seen};
  for (size_t i = 0; i < view.values.size(); ++i)
    quantised.values[i] = static_cast<int8_t>(std::lround(view.values[i] / largest * INT8_MAX));
  return quantised;
}

float CosineSimilarity(const Building::View& a, const Building::View& b) {
  int32_t ab = 0, aa = 0, bb = 0;
  for (size_t i = 0; i < a.values.size(); ++i) {
    ab += a.values[i] * b.values[i];
    aa += a.values[i] * a.values[i];
    bb += b.values[i] * b.values[i];
  }
  return ab == 0 ? 0 : static_cast<float>(ab / std::sqrt(1.0 * aa * bb));
}

void AddView(Building::View view, Building::Room& room) {
  // One small thing changes a part little.
  const float same = view.model == kLargePartView ? 0.98F : 0.95F;
  const size_t most = ViewKindOf(view.model).most_in_room;
  if (most == 0) return;
  std::vector<Building::View>& views = room.views;
  std::vector<size_t> own;
  for (size_t i = 0; i < views.size(); ++i) {
    if (views[i].model != view.model) continue;
    if (CosineSimilarity(views[i], view) > same) {
      views[i].seen = std::max(views[i].seen, view.seen);
      return;
    }
    own.push_back(i);
  }
  own.push_back(views.size());
  views.push_back(std::move(view));
  if (own.size() <= most) return;
  std::pair<float, size_t> closest = {-1, own[0]};
  for (auto first = own.begin(); first != own.end(); ++first) {
    for (auto second = first + 1; second != own.end(); ++second)
      closest = std::max(closest, {CosineSimilarity(views[*first], views[*second]), *first});
  }
  views.erase(views.begin() + static_cast<ptrdiff_t>(closest.second));
}

size_t CountRoomViews(const Building::Room& room) {
  return std::max(CountViews(room, kLargeRoomView), CountViews(room, kSmallRoomView));
}

void PlaceAmongPoses(Building::Room& room) {
  if (room.poses.empty()) return;
  const Pose& middle = MiddlePose(room.poses);
  room.position = {middle.x, middle.y, middle.z};
}

void MergeRoom(const Building::Room& other, Building::Room& room) {
  KeepLatest(other.objects, room.objects,
             [](const Building::Thing& object) { return SpellingKey(object.name); });
  KeepLatest(other.signs, room.signs, [](const Building::Notice& sign) {
    return std::tuple(sign.label, sign.text, sign.words, sign.direction);
  });
  for (const Building::View& view : other.views) AddView(view, room);
  if (room.scene.empty() || (other.is_scene_given && !room.is_scene_taught)) {
    room.scene = other.scene;
    room.is_scene_given = other.is_scene_given;
    room.is_scene_taught = other.is_scene_taught;
  }
  for (const Pose& pose : other.poses) AddPose(pose, room.poses);
  if (!room.position) room.position = other.position;
  if (!room.level) room.level = other.level;
  room.bars_wheelchairs = room.bars_wheelchairs || other.bars_wheelchairs;
  if (room.node.empty()) room.node = other.node;
  for (const std::string& origin : OriginsOf(other)) {
    if (std::ranges::count(OriginsOf(room), origin) == 0) room.origins.push_back(origin);
  }
}

std::vector<std::string> OriginsOf(const Building::Room& room) {
  std::vector<std::string> origins = room.origins;
  if (!room.node.empty()) origins.push_back(NodeOrigin(room.node));
  if (!room.id.empty()) origins.push_back(IdOrigin(room.id));
  return origins;
}

void Connect(Building::Connection connection, Building& building) {
  Classify(connection, building);
  const bool only_measures = !connection.kind;
  // 0 for another way, such as a lift beside stairs or the escalator that runs back.
  const auto fit = [&](const Building::Connection& link) {
    const bool is_opposite = link.is_one_way && link.from != connection.from;
    if (!Joins(link, connection.from, connection.to) || is_opposite) return 0;
    if (RoomKey(link.via) == RoomKey(connection.via)) return 2;
    return only_measures || (link.via.empty() && !HasSteps(KindOf(link))) ? 1 : 0;
  };
  const auto known = std::ranges::max_element(building.connections, {}, fit);
  if (known == building.connections.end() || fit(*known) == 0)
    return building.connections.push_back(connection);
  known->is_edited = !known->id.empty();
  if (connection.distance) known->distance = connection.distance;
  if (connection.seconds) known->seconds = connection.seconds;
  if (!only_measures) std::tie(known->via, known->kind) = std::tie(connection.via, connection.kind);
  known->has_steps = known->has_steps && only_measures;
  if (!connection.is_one_way) return;
  if (known->from != connection.from) Reverse(*known);
  known->is_one_way = true;
}

void RemoveRoom(Building& building, size_t room, std::optional<size_t> successor) {
  std::vector<Building::Connection> moved;
  std::erase_if(building.connections, [&](Building::Connection link) {
    if (link.from != room && link.to != room) return false;
    (link.from == room ? link.from : link.to) = successor.value_or(room);
    link.is_straight = false;
    if (successor && link.from != link.to) moved.push_back(link);
    return true;
  });
  for (const Building::Connection& link : moved) {
    const auto is_same = [&](const Building::Connection& other) {
      return Joins(other, link.from, link.to) && KindOf(other) == KindOf(link) &&
             other.via == link.via && other.has_steps == link.has_steps && other.id == link.id &&
             other.is_one_way == link.is_one_way && (!link.is_one_way || other.from == link.from);
    };
    if (std::ranges::none_of(building.connections, is_same)) building.connections.push_back(link);
  }
  for (Building::Connection& link : building.connections) {
    for (size_t* end : {&link.from, &link.to}) *end -= *end > room ? 1 : 0;
  }
  building.rooms.erase(building.rooms.begin() + static_cast<ptrdiff_t>(room));
}

}  // namespace placegraph
