// The Indoor Mapping Data Format, by OGC 20-094.
#include <algorithm>
#include <utility>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/maps/features.hpp"
#include "ingest/maps/floor_plan.hpp"
#include "ingest/maps/published.hpp"

namespace placegraph {
namespace {

std::vector<Feature> FeaturesOf(const Bundle& archive, const std::string& type) try {
  return ReadGeoJson(archive.Read(type + ".geojson"));
} catch (const Error& error) {
  Fail(error.kind(), "{}.geojson: {}", type, error.what());
}

WayKind KindOfCategory(std::string_view category) {
  return category == "elevator"              ? WayKind::kLift
         : category == "escalator"           ? WayKind::kEscalator
         : IsOneOf(category, "stairs steps") ? WayKind::kStairs
         : category == "ramp"                ? WayKind::kRamp
                                             : WayKind::kLevel;
}

std::string SceneOfCategory(std::string_view category) {
  static const NameMap<std::string> kScenes = {{"restroom", "restroom/indoor"},
                                               {"elevator", "elevator/interior"},
                                               {"stairs", "staircase"},
                                               {"walkway", "corridor"},
                                               {"platform", "train_station/platform"},
                                               {"conferenceroom", "conference_room"},
                                               {"office", "office"},
                                               {"classroom", "classroom"},
                                               {"auditorium", "auditorium"},
                                               {"library", "library/indoor"},
                                               {"lobby", "lobby"},
                                               {"kitchen", "kitchen"},
                                               {"waitingroom", "waiting_room"}};
  const std::string* scene = Find(kScenes, category.substr(0, category.find('.')));
  return scene ? *scene : "";
}

class ImdfReader {
 public:
  ImdfReader(const Bundle& archive, Draft& draft) : draft_(draft), plan_(draft) {
    const std::vector<Feature> levels = FeaturesOf(archive, "level"),
                               units = FeaturesOf(archive, "unit");
    if (levels.empty()) Fail(kBadInput, "it has no level.geojson with a level in it");
    for (const Feature& level : levels) levels_[level.id] = &level;
    for (const Feature& unit : units) AddUnit(unit);
    for (const Feature& level : levels) AddCorridors(level, units);
    for (const Feature& opening : FeaturesOf(archive, "opening")) AddOpening(opening);
    plan_.Finish();
    NameUnits(archive);
    for (const Feature& relationship : FeaturesOf(archive, "relationship"))
      AddRelationship(relationship);
    StackShafts(units);
  }

 private:
  std::vector<Line> RingsOf(const Feature& feature) {
    std::vector<Line> rings = feature.rings;
    for (Line& ring : rings) {
      for (Point& point : ring) point = draft_.Project(point);
    }
    return rings;
  }

  // Nothing if the level is unknown.
  std::optional<Building::Room> RoomOf(const Feature& feature, std::string_view level_id) {
    const Feature* const* level = Find(levels_, level_id);
    const std::optional<double> ordinal = level ? ParseNumber((**level)["ordinal"]) : std::nullopt;
    if (!ordinal || feature.shape == Feature::Shape::kNone) {
      draft_.LeaveOut("features with no level or no shape", feature.id);
      return std::nullopt;
    }
    return Building::Room{.name = std::string(feature["name"]),
                          .level = ordinal,
                          .id = feature.id,
                          .level_name = std::string((**level)["name"])};
  }

  void AddUnit(const Feature& unit) {
    using enum FloorPlan::Enclosure;
    std::optional<Building::Room> room = RoomOf(unit, unit["level_id"]);
    if (!room) return;
    const std::string_view category = unit["category"];
    const bool is_private = category == "nonpublic" || !unit["restriction"].empty();
    // An escalator or a travelator is used only where a relationship says which way it runs.
    const bool is_blocked =
        is_private || IsOneOf(category,
                              "opentobelow structure column shaft brick concrete drywall glass "
                              "wood vegetation road escalator movingwalkway");
    if (is_private) draft_.LeaveOut("units that are not public", unit.id);
    const bool is_open = IsOneOf(category, "walkway walkway.island unenclosedarea");
    room->is_waypoint = Words(room->name).empty() && !category.starts_with("restroom");
    if (Words(room->name).empty())
      room->name = category.empty() ? "room" : ReplaceAll(std::string(category), ".", " ");
    room->scene = SceneOfCategory(category);
    room->is_scene_given = !room->scene.empty();
    AddName(*room, std::string(unit["alt_name"]));
    const WayKind kind = KindOfCategory(category);
    if (kind == WayKind::kEscalator) escalators_.push_back(unit.id);
    if (const auto place = plan_.AddArea(*room, RingsOf(unit),
                                         is_blocked ? kBlocked
                                         : is_open  ? kOpen
                                                    : kWalled,
                                         kind == WayKind::kLift ? WayKind::kLevel : kind))
      places_[unit.id] = *place;
  }

  // Where only the rooms are drawn, the rest of the level is its corridors.
  void AddCorridors(const Feature& level, const std::vector<Feature>& units) {
    const std::string id = level.id.substr(0, level.id.find('#'));
    const auto is_walkway = [&](const Feature& unit) {
      return unit["level_id"] == id && unit["category"] == "walkway";
    };
    std::optional<Building::Room> room =
        std::ranges::any_of(units, is_walkway) ? std::nullopt : RoomOf(level, id);
    if (!room) return;
    room->name = "corridors of " + room->level_name;
    room->is_waypoint = true;
    plan_.AddArea(*room, RingsOf(level), FloorPlan::Enclosure::kOpen);
  }

  void AddOpening(const Feature& opening) {
    const std::string_view category = opening["category"];
    if (!category.starts_with("pedestrian"))
      return draft_.LeaveOut("openings for vehicles, services or emergencies", opening.id);
    const std::optional<Building::Room> named = RoomOf(opening, opening["level_id"]);
    if (!named) return;
    const Line line = RingsOf(opening)[0];
    const Point middle = line.size() > 2 ? line[line.size() / 2]
                                         : Point{(line[0][0] + line.back()[0]) / 2,
                                                 (line[0][1] + line.back()[1]) / 2};
    if (!plan_.Touches(named->level.value_or(0), middle, FloorPlan::kAtDoor))
      return draft_.LeaveOut("openings that touch nothing on their level", opening.id);
    Building::Room door = Waypoint(opening.id, middle, named->level);
    door.name = !Words(named->name).empty()          ? named->name
                : category == "pedestrian.principal" ? "entrance"
                                                     : "door";
    door.level_name = named->level_name;
    door.bars_wheelchairs =
        opening["door"].starts_with("turnstile") || opening["door"] == "revolving";
    if (category == "pedestrian.principal") MarkEntrance(door);
    plan_.Attach(places_[opening.id] = draft_.Add(std::move(door)), FloorPlan::Joint::kDoor);
  }

  void NameUnits(const Bundle& archive) {
    NameMap<std::string> units;
    for (const Feature& anchor : FeaturesOf(archive, "anchor"))
      units[anchor.id] = anchor["unit_id"];
    for (const Feature& occupant : FeaturesOf(archive, "occupant")) {
      const size_t* place = Find(places_, units[std::string(occupant["anchor_id"])]);
      if (!place || Words(occupant["name"]).empty()) continue;
      Building::Room& room = draft_[*place];
      if (std::exchange(room.is_waypoint, false)) room.name = occupant["name"];
      AddName(room, std::string(occupant["name"]));
    }
  }

  void AddRelationship(const Feature& relationship) {
    const size_t *from = Find(places_, relationship["origin"]),
                 *to = Find(places_, relationship["destination"]);
    WayKind kind = KindOfCategory(relationship["category"]);
    const bool is_one_way = relationship["direction"] == "directed";
    if (!from || !to || *from == *to)
      return draft_.LeaveOut("relationships that join no two places", relationship.id);
    if (kind == WayKind::kEscalator && !is_one_way)
      return draft_.LeaveOut("escalators of no known direction", relationship.id);
    if (kind == WayKind::kLevel && draft_[*from].level != draft_[*to].level)
      kind = WayKind::kUnknown;
    Building::Connection& link = draft_.Join(*from, *to, kind, relationship.id);
    link.is_one_way = is_one_way;
    link.is_straight = false;
    for (const std::string_view unit : Split(relationship["intermediary"], ';'))
      std::erase(escalators_, unit);
    if (!is_one_way) return;
    // Such as a gate that only lets people out.
    for (const std::string_view between : Split(relationship["intermediary"], ';')) {
      if (const size_t* door = Find(places_, between); door && draft_[*door].outline.empty())
        std::erase_if(draft_.building.connections, [&](auto& way) { return way.from == *door; });
    }
  }

  // Lifts or stairs that lie over each other on neighbouring levels are one shaft.
  void StackShafts(const std::vector<Feature>& units) {
    std::map<size_t, const Feature*> shafts;
    for (const Feature& unit : units) {
      if (IsOneOf(unit["category"], "elevator stairs") && places_.contains(unit.id))
        shafts[places_[unit.id]] = &unit;
    }
    std::vector<std::pair<double, size_t>> upwards;
    upwards.reserve(shafts.size());
    for (const auto& [place, unit] : shafts)
      upwards.emplace_back(draft_[place].level.value_or(0), place);
    std::ranges::sort(upwards);
    std::map<size_t, std::string> ids;  // A shaft has the id of its lowest unit.
    for (const auto& [level, place] : upwards) {
      const auto at = draft_[place].position.value_or(std::array<double, 3>());
      const std::optional<size_t> above = plan_.RoomAt(level + 1, {at[0], at[1]}, 0);
      const std::string_view category = (*shafts[place])["category"];
      if (!above || !shafts.contains(*above) || (*shafts[*above])["category"] != category) continue;
      ids[*above] = ids.emplace(place, draft_[place].id).first->second;
      draft_.Join(place, *above, KindOfCategory(category), ids[place]).distance.reset();
    }
    for (const std::string& id : escalators_)
      draft_.LeaveOut("escalators of no known direction", id);
  }

  Draft& draft_;
  FloorPlan plan_;
  NameMap<const Feature*> levels_;
  NameMap<size_t> places_;
  std::vector<std::string> escalators_;  // That no relationship runs through.
};

}  // namespace

void ReadImdf(const Bundle& archive, Draft& draft) {
  const std::vector<Feature> venues = FeaturesOf(archive, "venue");
  const std::string name(venues.empty() ? "" : venues[0]["name"]),
      address(venues.empty() ? "" : venues[0]["website"]);
  draft.building.published = name.empty() ? "IMDF" : "IMDF of " + name;
  draft.building.credit = name + (address.empty() ? "" : ", " + address);
  const ImdfReader reader(archive, draft);
  for (Building::Room& room : draft.building.rooms) room.site = name;
}

}  // namespace placegraph
