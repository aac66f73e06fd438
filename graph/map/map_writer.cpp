#include <fmt/ranges.h>

#include "graph/base/json.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/pose_json.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

using Json = OrderedJson;

// Leaves out what is empty.
Json Members(std::initializer_list<std::pair<const char*, Json>> members) {
  Json json = Json::object();
  for (const auto& [key, value] : members) {
    const auto* text = value.get_ptr<const std::string*>();
    if (text ? !text->empty() : !value.is_null()) json[key] = value;
  }
  return json;
}

Json IfSo(bool holds) { return holds ? Json(true) : Json(); }

Json Time(std::optional<double> seconds) { return seconds ? Json(TimeText(*seconds)) : Json(); }

// An item a line, so that a person can edit it and a diff is short.
template <typename Item, typename Write>
std::string Lines(std::string_view key, const std::vector<Item>& items, int indent, Write write) {
  std::string text;
  for (const Item& item : items)
    text += fmt::format("{}\n{:{}}{}", text.empty() ? "" : ",", "", indent + 2, write(item));
  return fmt::format(",\n{:{}}\"{}\": [{}]", "", indent, key, text);
}

std::string RoomJson(const Building::Room& room) {
  std::string text = Members({{"name", room.name},
                              {room.is_scene_given ? "scene" : "inferred_scene", room.scene},
                              {"id", room.id},
                              {"site", room.site},
                              {"taught", IfSo(room.is_scene_taught)},
                              {"renamed", IfSo(room.is_renamed)},
                              {"waypoint", IfSo(room.is_waypoint)},
                              {"no_wheelchairs", IfSo(room.bars_wheelchairs)},
                              {"level", OrNull(room.level)},
                              {"level_name", room.level_name},
                              {"position", OrNull(room.position)},
                              {"outline", room.outline.empty() ? Json() : Json(room.outline)},
                              {"node", room.node},
                              {"origins", room.origins.empty() ? Json() : Json(room.origins)}})
                         .dump();
  const bool is_bare =
      room.objects.empty() && room.poses.empty() && room.signs.empty() && room.views.empty();
  if (is_bare && !room.id.empty()) return text;
  text.pop_back();
  text += Lines("objects", room.objects, 6, [](const Building::Thing& object) {
    return Members({{"name", object.name},
                    {"count", object.count},
                    {"seen", Time(object.seen)},
                    {"pose", PoseJson(object.pose)}})
        .dump();
  });
  if (!room.poses.empty())
    text += Lines("poses", room.poses, 6, [](const Pose& pose) { return PoseJson(pose).dump(); });
  text += Lines("signs", room.signs, 6, [](const Building::Notice& sign) {
    return Members({{"label", sign.label},
                    {"text", sign.text},
                    {"words", sign.words},
                    {"direction", sign.direction},
                    {"seen", Time(sign.seen)}})
        .dump();
  });
  text += Lines("views", room.views, 6, [](const Building::View& view) {
    const std::vector<uint8_t> bytes(view.values.begin(), view.values.end());
    return Members({{"model", view.model},
                    {"seen", Time(view.seen)},
                    {"values", fmt::format("{:02x}", fmt::join(bytes, ""))}})
        .dump();
  });
  return text + '}';
}

}  // namespace

std::string MapToJson(const Building& building) {
  const auto link_json = [&](const Building::Connection& link) {
    return Members({{"from", building.rooms[link.from].name},
                    {"to", building.rooms[link.to].name},
                    {"distance", OrNull(link.distance)},
                    {"seconds", OrNull(link.seconds)},
                    {"via", link.via},
                    {"kind", link.kind ? Json(NameOf(*link.kind)) : Json()},
                    {"one_way", IfSo(link.is_one_way)},
                    {"has_steps", IfSo(link.has_steps)},
                    {"no_wheelchairs", IfSo(link.bars_wheelchairs)},
                    {"signposted", link.signposts[0]},
                    {"signposted_back", link.signposts[1]},
                    {"closed_until", Time(link.closed_until)},
                    {"id", link.id},
                    {"rise", link.rise == 0 ? Json() : Json(link.rise)},
                    {"straight", IfSo(link.is_straight)},
                    {"edited", IfSo(link.is_edited)},
                    {"poses", link.poses ? Json::array({PoseJson(link.poses->front()),
                                                        PoseJson(link.poses->back())})
                                         : Json()}})
        .dump();
  };
  const auto quoted = [](const std::string& text) { return Json(text).dump(); };
  std::string head;
  const Json about = Members({{"published", building.published},
                              {"credit", building.credit},
                              {"origin", OrNull(building.origin)}});
  for (const auto& member : about.items())
    head += fmt::format(",\n  \"{}\": {}", member.key(), member.value().dump());
  return fmt::format("{{\n  \"{}\": {}{}{}{}{}\n}}\n", kMapVersionKey, kMapVersion, head,
                     Lines("rooms", building.rooms, 2, RoomJson),
                     Lines("connections", building.connections, 2, link_json),
                     building.sources.empty() ? "" : Lines("sources", building.sources, 2, quoted));
}

}  // namespace placegraph
