// Makes a map of a feed's stations. Feeds err in their lengths and levels, so each is checked
// against the rest of the feed before it is believed.
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/names/rules.hpp"
#include "graph/names/suggest.hpp"
#include "ingest/maps/gtfs_feed.hpp"

namespace placegraph {
namespace {

using Location = GtfsFeed::Location;
using Mode = GtfsFeed::Mode;
using Pathway = GtfsFeed::Pathway;

constexpr std::string_view kPlatformScene = "train_station/platform";

size_t StationNamed(const GtfsFeed& feed, const std::string& name) {
  std::set<size_t> stations;
  for (const Pathway& way : feed.pathways) stations.insert(feed.StationOf(way.from));
  std::vector<std::string_view> names;
  std::array<std::vector<size_t>, 3> found;  // By its id, its name, and a part of its name.
  for (const size_t station : stations) {
    const GtfsFeed::Stop& stop = feed.stops[station];
    const std::string words = ' ' + Words(stop.name) + ' ', wanted = ' ' + Words(name) + ' ';
    if (stop.id == name) found[0].push_back(station);
    if (words == wanted || EqualNoCase(stop.id, name)) found[1].push_back(station);
    if (words.find(wanted) != std::string::npos) found[2].push_back(station);
    names.emplace_back(stop.name);
  }
  for (const std::vector<size_t>& some : found) {
    if (some.size() == 1) return some[0];
    if (some.empty()) continue;
    Fail(kNotFound, "\"{}\" fits {}, such as {} ({}) and {} ({}); give an id", name,
         Plural(some.size(), "station"), feed.stops[some[0]].name, feed.stops[some[0]].id,
         feed.stops[some[1]].name, feed.stops[some[1]].id);
  }
  Fail(kNotFound, "the feed has pathways in no station \"{}\"{}", name,
       DidYouMean(Suggest(name, names)));
}

std::optional<double> StraightLine(const GtfsFeed& feed, const Pathway& way) {
  const auto &a = feed.stops[way.from].place, &b = feed.stops[way.to].place;
  return a && b && a != b ? std::optional(Apart(ToPlane(*a, *b), Point())) : std::nullopt;
}

// The metres in a unit of its lengths. The specification says 1, and some feeds give feet.
double LengthUnit(const GtfsFeed& feed, Draft& draft) {
  constexpr double kFoot = 0.3048, kShortest = 3, kUsualSpeed = 1.3;
  std::vector<double> by_line, by_time;
  for (const Pathway& way : feed.pathways) {
    if (way.mode != Mode::kWalkway || !way.length) continue;
    if (const double line = StraightLine(feed, way).value_or(0); line > kShortest)
      by_line.push_back(*way.length / line);
    if (way.seconds) by_time.push_back(*way.length / *way.seconds / kUsualSpeed);
  }
  const auto is_in_feet = [](std::vector<double>& ratios) {
    std::ranges::sort(ratios);
    return ratios.empty() || (ratios[ratios.size() / 2] > 2.5 && ratios[ratios.size() / 2] < 5);
  };
  if ((by_line.empty() && by_time.empty()) || !is_in_feet(by_line) || !is_in_feet(by_time))
    return 1;
  draft.notes.emplace_back(
      "The feed's lengths fit its coordinates and times only as feet, so they are read as feet.");
  return kFoot;
}

bool AreLevelsCredible(const GtfsFeed& feed) {
  constexpr size_t kFewRamps = 10;
  size_t flat = 0, climbing = 0;
  for (const Pathway& way : feed.pathways) {
    const auto &a = feed.stops[way.from].level, &b = feed.stops[way.to].level;
    if (!way.is_flat() || way.slope.value_or(0) != 0 || !a || !b) continue;
    ++flat;
    climbing += a != b ? 1 : 0;
  }
  return climbing < kFewRamps || 3 * climbing < flat;
}

// 1 for "Top of the escalator", -1 for its bottom, and else 0.
int EndOfRide(const GtfsFeed::Stop& stop) {
  static const std::vector<Rule> kRules = ParseRules(embedded::Vocabulary("guidance.txt"));
  for (const Rule& rule : kRules) {
    for (const std::string_view start : rule.items) {
      if (rule.head.ends_with(" end") &&
          (Words(stop.description).starts_with(start) || Words(stop.name).starts_with(start)))
        return rule.head == "upper end" ? 1 : -1;
    }
  }
  return 0;
}

int RiseByNames(const GtfsFeed::Stop& from, const GtfsFeed::Stop& to) {
  const int a = EndOfRide(from), b = EndOfRide(to);
  // The foot of one flight may be the head of the next, but not if that ends in the street.
  const bool is_told =
      (a != 0 || from.type == Location::kEntrance) && (b != 0 || to.type == Location::kEntrance);
  return is_told ? std::clamp(b - a, -1, 1) : 0;
}

Building::Room ToRoom(const GtfsFeed& feed, size_t number, Draft& draft) {
  const GtfsFeed::Stop &stop = feed.stops[number], &station = feed.stops[feed.StationOf(number)];
  const GtfsFeed::Stop& parent = feed.stops[stop.parent.value_or(number)];
  const GtfsFeed::Stop& named = stop.type == Location::kBoardingArea ? parent : stop;
  Building::Room room = {
      .name = named.name, .id = stop.id, .site = station.name.empty() ? station.id : station.name};
  const bool is_stations_name = Words(station.name).starts_with(Words(named.name));
  const std::string platform = named.platform_code.empty() ? "" : "Platform " + named.platform_code;
  if (is_stations_name && !platform.empty()) {
    room.name = platform;
  } else if (!named.description.empty() && (is_stations_name || stop.type == Location::kNode)) {
    room.name = named.description;
  }
  if (Words(room.name).empty()) room.name = stop.type == Location::kEntrance ? "entrance" : "point";
  room.is_waypoint = stop.type == Location::kNode;
  if (!room.is_waypoint) {
    for (const std::string& name : {platform, named.description, stop.description})
      AddName(room, name);
  }
  if (stop.type == Location::kEntrance) MarkEntrance(room);
  if (named.type == Location::kPlatform) room.scene = kPlatformScene, room.is_scene_given = true;
  if (&named != &stop) room.origins = {IdOrigin(named.id)};
  const int wheelchair = stop.wheelchair != 0     ? stop.wheelchair
                         : parent.wheelchair != 0 ? parent.wheelchair
                                                  : station.wheelchair;
  room.bars_wheelchairs = wheelchair == 2;
  if (stop.place) {
    const auto [x, y] = draft.Project(*stop.place);
    room.position = {x, y, 0};
  }
  const GtfsFeed::Stop& with_level = stop.level ? stop : named;
  room.level = with_level.level;
  room.level_name = with_level.level_name;
  return room;
}

WayKind KindOfPathway(const Pathway& way, bool changes_level) {
  if (way.mode == Mode::kEscalator) return WayKind::kEscalator;
  if (way.mode == Mode::kLift) return WayKind::kLift;
  if (way.mode == Mode::kStairs || way.steps != 0) return WayKind::kStairs;
  if (way.mode == Mode::kFareGate || way.mode == Mode::kExitGate) return WayKind::kGate;
  return changes_level || way.slope.value_or(0) != 0 ? WayKind::kRamp : WayKind::kLevel;
}

void Measure(const GtfsFeed& feed, const Pathway& way, double unit, Building::Connection& link,
             Draft& draft) {
  constexpr double kSlack = 2, kUsualMetres = 10, kUsualSteps = 20;
  const std::optional<double> line = StraightLine(feed, way);
  const double length = way.length.value_or(0) * unit;
  const bool is_contradicted =
      line && (length < 0.8 * *line - kSlack || length > 3 * *line + 5 * kSlack);
  link.distance.reset();
  if (way.length && way.mode != Mode::kLift) {
    if (is_contradicted) draft.LeaveOut("lengths that the coordinates contradict", way.id);
    if (!is_contradicted) link.distance = std::round(10 * length) / 10;
  }
  link.is_straight = link.distance && line && std::abs(length - *line) < 0.2 * length + 0.3;
  const double steps = way.steps == 0 && HasSteps(KindOf(link)) ? kUsualSteps : std::abs(way.steps);
  link.seconds = way.seconds.value_or(
      UsualSeconds(KindOf(link), way.length ? length : line.value_or(kUsualMetres), steps));
}

// A stop with no level takes that of the floor that it is on. Floors with none are stacked by the
// rides between them, and those numbers are never spoken.
void CompleteLevels(Building& building) {
  constexpr int kMostLevels = 12;
  const std::vector<size_t> floors = Parts(building, [](const Building::Connection& link) {
    return link.kind == WayKind::kLevel || link.kind == WayKind::kGate;
  });
  const std::vector<size_t> stations = Parts(building, [](const auto&) { return true; });
  std::vector<const Building::Room*> known(floors.size());
  std::vector<bool> has_levels(floors.size()), has_platform(floors.size());
  std::vector<int> depth(floors.size()), ground(floors.size());
  for (int round = 0; round < kMostLevels; ++round) {
    for (const Building::Connection& link : building.connections) {
      const size_t upper = floors[link.rise > 0 ? link.to : link.from],
                   lower = floors[link.rise > 0 ? link.from : link.to];
      if (link.rise != 0 && upper != lower)
        depth[lower] = std::clamp(depth[upper] + 1, depth[lower], kMostLevels);
    }
  }
  for (size_t i = 0; i < floors.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    if (room.level) known[floors[i]] = &room, has_levels[stations[i]] = true;
    // Its rides lead round in a circle, so its floors cannot be stacked.
    if (depth[i] == kMostLevels) has_levels[stations[i]] = true;
    if (room.scene == kPlatformScene) has_platform[floors[i]] = true;
    if (std::ranges::count(room.signs, "exit", &Building::Notice::label) > 0)
      ground[stations[i]] = depth[floors[i]];
  }
  for (size_t i = 0; i < floors.size(); ++i) {
    Building::Room& room = building.rooms[i];
    if (room.level) continue;
    if (const Building::Room* other = known[floors[i]])
      room.level = other->level, room.level_name = other->level_name;
    if (has_levels[stations[i]]) continue;
    room.level = ground[stations[i]] - depth[floors[i]];
    room.level_name = has_platform[floors[i]] ? "platform" : "";
  }
}

}  // namespace

void ReadGtfs(const Bundle& files, const std::string& station, Draft& draft) {
  GtfsFeed feed(files, draft);
  draft.building.published = feed.publisher.empty() ? "GTFS" : "GTFS by " + feed.publisher;
  draft.building.credit = feed.publisher + (feed.address.empty() ? "" : ", " + feed.address);
  const double unit = LengthUnit(feed, draft);
  if (!AreLevelsCredible(feed)) {
    draft.notes.emplace_back(
        "The feed's levels contradict its walkways, so they are inferred from its stairs and "
        "lifts.");
    for (GtfsFeed::Stop& stop : feed.stops) stop.level.reset(), stop.level_name.clear();
  }
  // Some feeds count all steps upwards.
  const bool has_signed_steps =
      std::ranges::any_of(feed.pathways, [](auto& way) { return way.steps < 0; });
  const std::optional<size_t> chosen =
      station.empty() ? std::nullopt : std::optional(StationNamed(feed, station));
  std::map<size_t, size_t> rooms;
  const auto room_of = [&](size_t stop) {
    if (!rooms.contains(stop)) rooms[stop] = draft.Add(ToRoom(feed, stop, draft));
    return rooms[stop];
  };
  for (const Pathway& way : feed.pathways) {
    if (chosen && feed.StationOf(way.from) != chosen && feed.StationOf(way.to) != chosen) continue;
    const size_t from = room_of(way.from), to = room_of(way.to);
    Building::Connection& link = draft.Join(from, to, WayKind::kLevel, way.id);
    link.kind = KindOfPathway(way, link.rise != 0);
    link.via = way.mode == Mode::kTravelator ? "moving walkway" : "";
    link.is_one_way = way.is_one_way;
    link.has_steps = way.steps != 0 && !HasSteps(KindOf(link));
    link.bars_wheelchairs = std::abs(way.slope.value_or(0)) > kSteepestForWheelchairs ||
                            way.width.value_or(kNarrowestForWheelchairs) < kNarrowestForWheelchairs;
    link.signposts = {way.signposts[0], way.is_one_way ? "" : way.signposts[1]};
    if (link.rise == 0 && !way.is_flat())
      link.rise = RiseByNames(feed.stops[way.from], feed.stops[way.to]);
    if (link.rise == 0 && has_signed_steps && way.steps != 0) link.rise = way.steps > 0 ? 1 : -1;
    Measure(feed, way, unit, link, draft);
  }
  std::set<size_t> boarded;
  for (const auto& [stop, room] : rooms) boarded.insert(feed.stops[stop].parent.value_or(stop));
  for (size_t i = 0; i < feed.stops.size(); ++i) {
    if (!rooms.contains(i) && !boarded.contains(i) && feed.stops[i].type != Location::kStation &&
        (!chosen || feed.StationOf(i) == chosen))
      draft.LeaveOut("stops that no pathway reaches", feed.stops[i].id);
  }
  CompleteLevels(draft.building);
}

}  // namespace placegraph
