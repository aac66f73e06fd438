#include "ingest/maps/osm.hpp"

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/ways.hpp"
#include "ingest/maps/floor_plan.hpp"

namespace placegraph {
namespace {

using Shape = Feature::Shape;
using Joint = FloorPlan::Joint;

void KeepAround(const std::string& station, std::vector<Feature>& features) {
  constexpr double kRadius = 400;
  const auto fit = [&, key = Words(station)](const Feature& feature) {
    if (feature.shape == Shape::kNone || (feature.id != station && Words(feature["name"]) != key))
      return 0;
    return feature.id == station                                                         ? 3
           : feature["railway"] == "station" || feature["public_transport"] == "station" ? 2
                                                                                         : 1;
  };
  const auto best = std::ranges::max_element(features, {}, fit);
  if (best == features.end() || fit(*best) == 0)
    Fail(kNotFound, "it has no station or building \"{}\"", station);
  const auto is_far = [centre = best->rings[0][0]](const Feature& feature) {
    return feature.rings.empty() ||
           std::ranges::none_of(feature.rings[0], [&](const LonLat& place) {
             return Apart(ToPlane(place, centre), Point()) < kRadius;
           });
  };
  for (const Feature& other : features) {
    if (fit(other) == fit(*best) && is_far(other))
      Fail(kNotFound, "both {} and {} are named \"{}\"; give an id", best->id, other.id, station);
  }
  std::erase_if(features, is_far);
}

bool IsClosedRing(const Feature& feature) {
  return feature.shape == Shape::kPolygon ||
         (feature.shape == Shape::kLine && feature.rings[0].front() == feature.rings[0].back());
}

// 1 if it is walked only as it is drawn, -1 if only against that, and else 0.
int DirectionOf(const Feature& way) {
  const std::string_view oneway = way[way["oneway:foot"].empty() ? "oneway" : "oneway:foot"];
  return way["conveying"] == "forward"    ? 1
         : way["conveying"] == "backward" ? -1
         : way["foot:forward"] == "no"    ? -1
         : way["foot:backward"] == "no"   ? 1
         : oneway == "yes"                ? 1
         : oneway == "-1"                 ? -1
                                          : 0;
}

// 1 if it rises as it is drawn, -1 if it falls, and else 0.
int InclineOf(const Feature& way) {
  const std::string_view incline = way["incline"];
  if (incline == "down" || incline.starts_with('-')) return -1;
  return incline == "up" || (incline.find_first_of("123456789") != std::string_view::npos) ? 1 : 0;
}

bool IsConveyor(const Feature& feature) {
  return !feature["conveying"].empty() && feature["conveying"] != "no";
}

class OsmReader {
 public:
  OsmReader(const std::vector<Feature>& features, Draft& draft) : draft_(draft), plan_(draft) {
    std::vector<const Feature*> ways;
    for (const Feature& feature : features) {
      if (feature.shape == Shape::kNone) {
        if (IsOsmArea(feature) || IsFootway(feature))
          draft_.LeaveOut("features that the file holds only a part of", feature.id);
      } else if (feature.shape == Shape::kPoint) {
        junctions_[feature.rings[0][0]].nodes.push_back(&feature);
      } else if (IsOsmArea(feature) && IsClosedRing(feature)) {
        AddArea(feature);
      } else if (IsOsmWall(feature)) {
        AddWall(feature);
      } else if (IsFootway(feature) && IsUsable(feature)) {
        ways.push_back(&feature);
      }
    }
    for (const Feature* way : ways) Survey(*way);
    for (const Feature* way : ways) AddWay(*way);
    for (const Feature& feature : features) {
      if (feature.shape == Shape::kPoint) AddNode(feature);
    }
    plan_.Finish();
    HeedOneWayEntrances();
    for (const Shaft& shaft : shafts_) AddRides(shaft);
    for (Building::Room& room : draft_.building.rooms) {
      if (room.level) room.level_name = fmt::format("{}", *room.level);
    }
  }

 private:
  // What meets at one pair of coordinates.
  struct Junction {
    std::vector<const Feature*> nodes;
    std::set<double> levels;  // Of the ways that keep to one.
    int climbing_ways = 0, segments = 0;
    std::set<double> walled_levels;                  // On which a wall runs through it.
    bool has_way_in = false, has_way_out = false;    // That is one-way.
    std::map<std::optional<double>, size_t> places;  // By level; a landing has none.
  };
  struct Shaft {
    const Feature* feature;
    WayKind kind;
    std::vector<size_t> stops;
  };

  static std::vector<double> LevelsOrGround(const Feature& feature) {
    const std::vector<double> levels = LevelsOf(feature);
    return levels.empty() ? std::vector{0.0} : levels;
  }

  Line Projected(Line line) {
    for (Point& point : line) point = draft_.Project(point);
    return line;
  }

  bool IsUsable(const Feature& way) {
    const char* fault = IsClosedToPublic(way) ? "what is closed to the public"
                        : IsConveyor(way) && DirectionOf(way) == 0
                            ? "escalators of no known direction"
                            : nullptr;
    if (fault) draft_.LeaveOut(fault, way.id);
    return fault == nullptr;
  }

  void AddWall(const Feature& wall) {
    const Line& line = wall.rings[0];
    for (const double level : LevelsOrGround(wall)) {
      plan_.AddWall(level, Projected(line));
      for (size_t i = IsClosedRing(wall) ? 0 : 1; i + 1 < line.size(); ++i)
        junctions_[line[i]].walled_levels.insert(level);
    }
  }

  void AddArea(const Feature& feature) {
    using enum FloorPlan::Enclosure;
    const Building::Room described = DescribeOsm(feature);
    const bool is_lift = IsOsmLift(feature), has_steps = described.scene == "staircase";
    const bool is_blocked =
        feature["indoor"] == "column" || !IsUsable(feature) || IsConveyor(feature);
    std::vector<Line> rings;
    rings.reserve(feature.rings.size());
    for (const Line& ring : feature.rings) rings.push_back(Projected(ring));
    const std::vector<double> levels = LevelsOrGround(feature);
    Shaft shaft = {&feature, is_lift ? WayKind::kLift : WayKind::kStairs};
    for (const double level : levels) {
      Building::Room room = described;
      room.level = level;
      if (levels.size() > 1) room.id += fmt::format("@{}", level);
      const auto enclosure = is_blocked ? kBlocked : feature["indoor"] == "room" ? kWalled : kOpen;
      if (const auto place =
              plan_.AddArea(room, rings, enclosure, has_steps ? WayKind::kStairs : WayKind::kLevel))
        shaft.stops.push_back(*place);
    }
    if (is_lift || has_steps) shafts_.push_back(shaft);
  }

  void Survey(const Feature& way) {
    const std::vector<double> levels = LevelsOf(way);
    for (const LonLat& at : way.rings[0]) {
      if (levels.size() == 1) junctions_[at].levels.insert(levels[0]);
      if (levels.size() > 1) ++junctions_[at].climbing_ways;
    }
    const Line& line = way.rings[0];
    const int direction = DirectionOf(way);
    for (size_t i = 1; i < line.size(); ++i) {
      Junction &from = junctions_[line[i - 1]], &to = junctions_[line[i]];
      ++from.segments, ++to.segments;
      if (direction != 0)
        (direction > 0 ? from : to).has_way_out = (direction > 0 ? to : from).has_way_in = true;
    }
    if (levels.empty() && way["indoor"] != "yes" && way["tunnel"].empty()) outdoors_.insert(way.id);
  }

  // The tagged node that is there on that level.
  const Feature* NodeAt(const LonLat& at, std::optional<double> level) {
    for (const Feature* node : junctions_[at].nodes) {
      const std::vector<double> levels = LevelsOf(*node);
      if (IsOfUse(*node) && (levels.empty() || !level || std::ranges::count(levels, *level) > 0))
        return node;
    }
    return nullptr;
  }

  // Nothing at a gate that is closed to the public, or in a wall that has no gate.
  std::optional<size_t> PlaceAt(const LonLat& at, std::optional<double> level,
                                const std::string& id, Joint joint) {
    Junction& junction = junctions_[at];
    if (junction.places.contains(level)) return junction.places[level];
    const Feature* node = NodeAt(at, level);
    if (node && IsClosedToPublic(*node)) return std::nullopt;
    const bool is_door = node && IsOsmDoor(*node);
    if (!node && level && junction.segments > 1 && junction.walled_levels.contains(*level)) {
      draft_.LeaveOut("points at which a way crosses a wall with no gate", id);
      return std::nullopt;
    }
    Building::Room room = node ? DescribeOsm(*node) : Waypoint(id, {}, level);
    room.position = Waypoint("", draft_.Project(at), {}).position;
    room.level = level;
    if (level &&
        (!junction.places.empty() || (node && (IsOsmLift(*node) || LevelsOf(*node).size() > 1))))
      room.id += fmt::format("@{}", *level);
    const size_t place = junction.places[level] = draft_.Add(std::move(room));
    if (node && IsOneOf((*node)["entrance"], "exit entrance"))
      is_exit_[place] = (*node)["entrance"] == "exit";
    // A gate on a one-way is passed only along that way.
    if (level && !(is_door && junction.has_way_in && junction.has_way_out))
      plan_.Attach(place, is_door ? Joint::kDoor : joint);
    return place;
  }

  // The levels that a vertex of the way may be on, by what else is there.
  std::vector<double> LevelsAt(const LonLat& at, const std::vector<double>& own, bool is_end) {
    const Junction& junction = junctions_[at];
    std::vector<double> found;
    for (const double level : junction.levels) {
      if (own.empty() || std::ranges::count(own, level) > 0) found.push_back(level);
    }
    if (!found.empty() || !is_end || junction.climbing_ways > 1) return found;
    if (const Feature* node = NodeAt(at, {}); node && LevelsOf(*node).size() == 1)
      return LevelsOf(*node);
    std::ranges::copy_if(own, std::back_inserter(found), [&](double level) {
      return plan_.Touches(level, draft_.Project(at), FloorPlan::kAtDoor);
    });
    return found;
  }

  // A level for each vertex. Nothing for a landing, or where it cannot be told.
  std::vector<std::optional<double>> LevelsAlong(const Feature& way) {
    const std::vector<double> own = LevelsOf(way);
    const Line& line = way.rings[0];
    std::vector<std::optional<double>> levels(line.size(), own.empty()       ? std::optional(0.0)
                                                           : own.size() == 1 ? std::optional(own[0])
                                                                             : std::nullopt);
    if (own.size() == 1) return levels;
    std::vector<std::vector<double>> choices;
    for (size_t i = 0; i < line.size(); ++i) {
      choices.push_back(LevelsAt(line[i], own, i == 0 || i + 1 == line.size()));
      if (choices[i].size() == 1) levels[i] = choices[i][0];
    }
    if (own.empty()) return levels;
    for (const auto& [end, other] :
         {std::pair<size_t, size_t>(0, line.size() - 1), {line.size() - 1, 0}}) {
      if (levels[end] || (junctions_[line[end]].climbing_ways > 1 && choices[end].empty()))
        continue;
      if (const int incline = InclineOf(way); incline != 0) {
        levels[end] = (incline > 0) == (end > 0) ? own.back() : own.front();
      } else if (own.size() == 2 && levels[other]) {
        levels[end] = levels[other] == own[0] ? own[1] : own[0];
      } else {
        draft_.LeaveOut("ends of stairs and ramps whose level is not known", way.id);
      }
    }
    return levels;
  }

  static WayKind KindOfWay(const Feature& way, bool climbs) {
    if (way["highway"] == "steps") return IsConveyor(way) ? WayKind::kEscalator : WayKind::kStairs;
    if (way["highway"] == "elevator") return WayKind::kLift;
    if (!way["step_count"].empty() && way["step_count"] != "0") return WayKind::kStairs;
    if (InclineOf(way) != 0 || (climbs && way["wheelchair"] == "yes")) return WayKind::kRamp;
    return climbs ? WayKind::kUnknown : WayKind::kLevel;
  }

  void AddWay(const Feature& way) {
    const Line& line = way.rings[0];
    const std::vector<std::optional<double>> levels = LevelsAlong(way);
    const bool has_level = !LevelsOf(way).empty();
    std::vector<std::optional<size_t>> places;
    for (size_t i = 0; i < line.size(); ++i) {
      const std::string id = way.nodes.empty() ? fmt::format("{}:{}", way.id, i)
                                               : fmt::format("node/{}", way.nodes[i]);
      // A way with no level may pass over or under a hall.
      places.push_back(
          PlaceAt(line[i], levels[i], id, has_level ? Joint::kOnFloor : Joint::kOnEdge));
    }
    const int direction = DirectionOf(way);
    const auto &first = levels.front(), &last = levels.back();
    const int rise = first && last && first != last ? (*last > *first ? 1 : -1) : InclineOf(way);
    for (size_t i = 1; i < line.size(); ++i) {
      const std::optional<size_t> from = places[i - 1], to = places[i];
      if (!from || !to || from == to) continue;
      const WayKind kind = KindOfWay(way, !levels[i] || levels[i - 1] != levels[i]);
      Building::Connection& link = draft_.Join(*from, *to, kind, way.id);
      if (HasSteps(kind) && levels[i] && levels[i - 1] == levels[i])
        plan_.AddSteps(*levels[i], draft_.Project(line[i - 1]), draft_.Project(line[i]));
      link.rise = kind == WayKind::kLevel ? 0 : rise;
      link.bars_wheelchairs = BarsWheelchairs(way);
      link.via = IsConveyor(way) && !HasSteps(kind) ? "moving walkway" : "";
      if (i == 1)
        link.signposts[0] = ReplaceAll(
            std::string(
                way[way["destination:forward"].empty() ? "destination" : "destination:forward"]),
            ";", "/");
      if (i + 1 == line.size())
        link.signposts[1] = ReplaceAll(std::string(way["destination:backward"]), ";", "/");
      link.is_one_way = direction != 0;
      if (direction < 0) Reverse(link);
    }
    if (const auto middle = places[places.size() / 2];
        middle && IsOsmPlatform(way) && draft_[*middle].is_waypoint) {
      Building::Room platform = DescribeOsm(way);
      platform.position = draft_[*middle].position;
      platform.level = draft_[*middle].level;
      draft_[*middle] = std::move(platform);
    }
  }

  void AddNode(const Feature& node) {
    const bool is_lift = IsOsmLift(node);
    if (!is_lift && !IsOsmDoor(node) && !IsOsmAmenity(node)) return;
    if (IsClosedToPublic(node)) return draft_.LeaveOut("what is closed to the public", node.id);
    const LonLat& at = node.rings[0][0];
    const Point point = draft_.Project(at);
    std::vector<double> levels = LevelsOf(node);
    if (levels.empty()) {
      for (const auto& [level, place] : junctions_[at].places) {
        if (level) levels.push_back(*level);
      }
    }
    if (levels.empty()) {
      // A door with no level is in the wall that it touches, if that is on one level alone.
      levels = plan_.LevelsAt(point, FloorPlan::kAtDoor);
      if (levels.size() > 1 && !is_lift)
        return draft_.LeaveOut("points with no level, where several levels lie", node.id);
    }
    const auto is_on_nothing = [&](double level) {
      return !junctions_[at].places.contains(level) &&
             !plan_.Touches(level, point, FloorPlan::kAtDoor);
    };
    if (std::ranges::all_of(levels, is_on_nothing))
      return draft_.LeaveOut("doors and amenities on no area or way", node.id);
    Shaft shaft = {&node, WayKind::kLift};
    for (const double level : levels) {
      if (const auto place = PlaceAt(at, level, node.id, Joint::kOnFloor))
        shaft.stops.push_back(*place);
    }
    if (is_lift) shafts_.push_back(shaft);
  }

  // The ways inside lead only to an exit, and only from an entrance.
  void HeedOneWayEntrances() {
    std::vector<Building::Connection> kept;
    for (Building::Connection& link : draft_.building.connections) {
      bool is_usable = true;
      for (const size_t end : {link.from, link.to}) {
        if (!is_exit_.contains(end) || outdoors_.contains(link.id)) continue;
        if (is_exit_[end] != (link.to == end)) {
          is_usable = is_usable && !link.is_one_way;
          Reverse(link);
        }
        link.is_one_way = true;
      }
      if (is_usable) kept.push_back(std::move(link));
    }
    draft_.building.connections = std::move(kept);
  }

  // A lift goes from any stop to any other, and stairs to the next.
  void AddRides(const Shaft& shaft) {
    for (size_t upper = 1; upper < shaft.stops.size(); ++upper) {
      for (size_t lower = shaft.kind == WayKind::kLift ? 0 : upper - 1; lower < upper; ++lower) {
        Building::Connection& link =
            draft_.Join(shaft.stops[lower], shaft.stops[upper], shaft.kind, shaft.feature->id);
        link.via = (*shaft.feature)["name"];
        link.distance.reset();
      }
    }
  }

  Draft& draft_;
  FloorPlan plan_;
  std::map<LonLat, Junction> junctions_;
  std::vector<Shaft> shafts_;
  std::map<size_t, bool> is_exit_;  // For the places that are only an exit, or only an entrance.
  std::set<std::string> outdoors_;  // The ids of ways.
};

}  // namespace

void ReadOsm(std::vector<Feature> features, const std::string& station, Draft& draft) {
  draft.building.published = "OpenStreetMap";
  draft.building.credit =
      "© OpenStreetMap contributors, under the ODbL: openstreetmap.org/copyright";
  // Coordinates are keys below, so any that are not numbers are refused first.
  Draft check({});
  for (const Feature& feature : features) {
    for (const Line& ring : feature.rings)
      std::ranges::for_each(ring, [&](const LonLat& at) { check.Project(at); });
  }
  if (!station.empty()) KeepAround(station, features);
  const OsmReader reader(features, draft);
}

}  // namespace placegraph
