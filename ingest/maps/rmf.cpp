// Open-RMF's building maps, as its traffic editor saves them.
#include <algorithm>
#include <complex>

#include "graph/base/fail.hpp"
#include "graph/base/yaml.hpp"
#include "graph/map/ways.hpp"
#include "ingest/core/input.hpp"
#include "ingest/core/values.hpp"
#include "ingest/maps/published.hpp"

namespace placegraph {
namespace {

using Spot = std::complex<double>;

const Yaml& Member(const Yaml& map, std::string_view key) {
  static const Yaml kNothing;
  const Yaml* found = map.Find(key);
  return found ? *found : kNothing;
}

const Yaml& Item(const Yaml& list, size_t index) {
  static const Yaml kNothing;
  return index < list.items.size() ? list.items[index] : kNothing;
}

double NumberIn(const Yaml& value, std::string_view what) {
  const std::optional<double> number = ParseNumber(value.text);
  if (!number || std::abs(*number) > 1e7)
    Fail(kBadInput, "{} is \"{}\", not a number", what, Excerpt(value.text));
  return *number;
}

// Each is written as [type, value].
const Yaml& Parameter(const Yaml& parameters, std::string_view name) {
  return Item(Member(parameters, name), 1);
}

// From a drawing's pixels to the building's frame.
struct Similarity {
  Spot scale = 1, shift = 0;
};

struct RmfLevel {
  // A drawing's y runs down.
  Spot SpotOf(const Yaml& x, const Yaml& y) const {
    return transform.scale * Spot(NumberIn(x, "an x"), NumberIn(y, "a y") * (is_drawn ? -1 : 1)) +
           transform.shift;
  }
  Spot SpotOf(const Yaml& point) const { return SpotOf(Item(point, 0), Item(point, 1)); }

  // The vertex at one end of a lane, a door or a measurement.
  const Yaml& End(const Yaml& edge, size_t end) const {
    const std::vector<Yaml>& vertices = Member(*yaml, "vertices").items;
    const auto index = ParseInteger<size_t>(Item(edge, end).text);
    if (!index || *index >= vertices.size())
      Fail(kBadInput, "level {} has no vertex \"{}\"", yaml->key, Excerpt(Item(edge, end).text));
    return vertices[*index];
  }

  const Yaml* yaml = nullptr;
  bool is_drawn = true;
  double elevation = 0;
  Similarity transform;
  std::map<const Yaml*, size_t> places;  // By vertex.
};

Similarity ByMeasurements(const RmfLevel& level) {
  const std::vector<Yaml>& measurements = Member(*level.yaml, "measurements").items;
  double sum = 0;
  for (const Yaml& line : measurements) {
    sum += NumberIn(Parameter(Item(line, 2), "distance"), "a distance") /
           std::abs(level.SpotOf(level.End(line, 0)) - level.SpotOf(level.End(line, 1)));
  }
  if (!(sum > 0 && std::isfinite(sum)))
    Fail(kBadInput, "level {} has no measurement, so its scale is not known", level.yaml->key);
  return {sum / static_cast<double>(measurements.size())};
}

// The least-squares fit to the fiducials that it shares with the reference.
std::optional<Similarity> ByFiducials(const RmfLevel& level, const RmfLevel& reference) {
  std::map<std::string, Spot> named;
  for (const Yaml& mark : Member(*reference.yaml, "fiducials").items)
    named[Item(mark, 2).text] = reference.SpotOf(mark);
  double count = 0, squares = 0;
  Spot own_sum, other_sum, products;
  for (const Yaml& mark : Member(*level.yaml, "fiducials").items) {
    if (!named.contains(Item(mark, 2).text)) continue;
    const Spot own = level.SpotOf(mark), other = named[Item(mark, 2).text];
    ++count, squares += std::norm(own);
    own_sum += own, other_sum += other, products += other * std::conj(own);
  }
  if (count < 2 || squares - std::norm(own_sum) / count < 1) return std::nullopt;
  const Spot scale =
      (products - other_sum * std::conj(own_sum) / count) / (squares - std::norm(own_sum) / count);
  return Similarity{scale, (other_sum - scale * own_sum) / count};
}

std::vector<RmfLevel> AlignedLevels(const Yaml& root, Draft& draft) {
  constexpr size_t kMaxLevels = 200;
  const std::string& system = Member(root, "coordinate_system").text;
  const bool is_drawn = system != "cartesian_meters";
  if (is_drawn && !system.empty() && system != "reference_image")
    Fail(kBadInput, "its coordinates are {}; only reference_image and cartesian_meters are read",
         Excerpt(system));
  std::vector<RmfLevel> levels;
  for (const Yaml& level : Member(root, "levels").items)
    levels.push_back(
        {&level, is_drawn,
         level.Find("elevation") ? NumberIn(Member(level, "elevation"), "an elevation") : 0});
  CheckLimit(levels.size(), kMaxLevels, "the building", "levels");
  if (is_drawn && !levels.empty()) {
    auto reference = std::ranges::find(levels, Member(root, "reference_level_name").text,
                                       [](auto& level) { return level.yaml->key; });
    if (reference == levels.end()) reference = levels.begin();
    reference->transform = ByMeasurements(*reference);
    for (RmfLevel& level : levels) {
      if (&level == &*reference) continue;
      const std::optional<Similarity> fit = ByFiducials(level, *reference);
      if (!fit)
        draft.notes.push_back(fmt::format(
            "Level {} has too few fiducials to be aligned with the others.", level.yaml->key));
      level.transform = fit ? *fit : ByMeasurements(level);
    }
  }
  std::ranges::stable_sort(levels, {}, &RmfLevel::elevation);
  return levels;
}

bool Cross(Spot a, Spot b, Spot c, Spot d) {
  const auto side = [](Spot from, Spot to, Spot point) {
    return (std::conj(to - from) * (point - from)).imag();
  };
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) <= 0;
}

void AddLanes(RmfLevel& level, double number, Draft& draft) {
  constexpr size_t kMaxDoors = 5000;
  const std::vector<Yaml>& vertices = Member(*level.yaml, "vertices").items;
  const auto place_of = [&](const Yaml& vertex) {
    if (level.places.contains(&vertex)) return level.places[&vertex];
    const Spot at = level.SpotOf(vertex);
    Building::Room room = Waypoint(fmt::format("{}/{}", level.yaml->key, &vertex - vertices.data()),
                                   {at.real(), at.imag()}, number);
    std::array<double, 3>& position = room.position.value();
    position[2] = level.elevation;
    room.poses = {{position[0], position[1], position[2]}};
    room.level_name = level.yaml->key;
    if (!Words(Item(vertex, 3).text).empty())
      room.name = Item(vertex, 3).text, room.is_waypoint = false;
    return level.places[&vertex] = draft.Add(std::move(room));
  };
  std::vector<std::tuple<Spot, Spot, std::string>> doors;
  for (const Yaml& door : Member(*level.yaml, "doors").items)
    doors.emplace_back(level.SpotOf(level.End(door, 0)), level.SpotOf(level.End(door, 1)),
                       Parameter(Item(door, 2), "name").text);
  CheckLimit(doors.size(), kMaxDoors, "a level", "doors");
  for (const Yaml& lane : Member(*level.yaml, "lanes").items) {
    const Yaml &start = level.End(lane, 0), &end = level.End(lane, 1);
    if (&start == &end) continue;
    const size_t from = place_of(start), to = place_of(end);
    Building::Connection& link =
        draft.Join(from, to, WayKind::kLevel, draft[from].id + '-' + Item(lane, 1).text);
    link.is_one_way = !EqualNoCase(Parameter(Item(lane, 2), "bidirectional").text, "true");
    const Spot a = level.SpotOf(start), b = level.SpotOf(end);
    for (const auto& [hinge, latch, name] : doors) {
      if (Cross(a, b, hinge, latch) || Cross(hinge, latch, a, b))
        link.kind = WayKind::kDoor, link.via = name;
    }
  }
  for (const Yaml& vertex : vertices) {
    if (!Item(vertex, 3).text.empty() && !level.places.contains(&vertex))
      draft.LeaveOut("named vertices on no lane", Item(vertex, 3).text);
  }
}

void AddLift(const Yaml& lift, const std::vector<RmfLevel>& levels, Draft& draft) {
  auto drawn_on = std::ranges::find(levels, Member(lift, "reference_floor_name").text,
                                    [](auto& level) { return level.yaml->key; });
  const Spot centre = (drawn_on == levels.end() ? levels[0] : *drawn_on)
                          .SpotOf(Member(lift, "x"), Member(lift, "y"));
  const Spot turn = std::polar(1.0, -NumberIn(Member(lift, "yaw"), "a lift's yaw"));
  const double width = NumberIn(Member(lift, "width"), "a lift's width"),
               depth = NumberIn(Member(lift, "depth"), "a lift's depth");
  std::vector<size_t> stops;
  for (const RmfLevel& level : levels) {
    if (Member(Member(lift, "level_doors"), level.yaml->key).items.empty()) continue;
    const auto cabin = std::ranges::find_if(level.places, [&](const auto& place) {
      const Spot offset = (level.SpotOf(*place.first) - centre) * turn;
      return Parameter(Item(*place.first, 4), "lift_cabin").text == lift.key ||
             (2 * std::abs(offset.real()) < width && 2 * std::abs(offset.imag()) < depth);
    });
    if (cabin == level.places.end()) continue;
    for (const size_t below : stops)
      draft.Join(below, cabin->second, WayKind::kLift, lift.key).via = lift.key;
    stops.push_back(cabin->second);
  }
  if (stops.size() < 2) draft.LeaveOut("lifts that lanes reach on fewer than two levels", lift.key);
}

}  // namespace

void ReadRmf(std::string_view yaml, Draft& draft) {
  constexpr size_t kMaxLifts = 200;
  const Yaml root = ParseYaml(yaml, {"models", "walls", "floors", "layers", "crowd_sim"});
  const std::string& name =
      Member(root, root.Find("building_name") ? "building_name" : "name").text;
  draft.building.published = "Open-RMF's " + (name.empty() ? "building" : name);
  std::vector<RmfLevel> levels = AlignedLevels(root, draft);
  for (size_t i = 0; i < levels.size(); ++i) AddLanes(levels[i], static_cast<double>(i), draft);
  if (levels.empty()) return;
  CheckLimit(Member(root, "lifts").items.size(), kMaxLifts, "the building", "lifts");
  for (const Yaml& lift : Member(root, "lifts").items) AddLift(lift, levels, draft);
  for (Building::Room& room : draft.building.rooms) room.site = draft.building.published;
}

}  // namespace placegraph
