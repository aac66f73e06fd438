#include "graph/map/export.hpp"

#include <fmt/ranges.h>

#include <ctime>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/map/geography.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

std::optional<Point> ExportedPoint(const Building::Room& room, std::optional<double> level) {
  if (!room.position || (level && room.level != level)) return std::nullopt;
  return Point{(*room.position)[0], (*room.position)[1]};
}

class Features {
 public:
  // Properties that are null are left out, since Nav2 refuses them.
  void Add(const char* type, OrderedJson coordinates, const OrderedJson& properties) {
    const OrderedJson feature = {
        {"type", "Feature"},
        {"properties", WithoutNulls(properties)},
        {"geometry", {{"type", type}, {"coordinates", std::move(coordinates)}}}};
    lines_.push_back(JsonText(feature));
  }
  size_t size() const { return lines_.size(); }

  std::string Text(const Building& building) const {
    if (lines_.empty())
      Fail(kBadInput, "no room there has a position; build the map from poses, or import one");
    return fmt::format("{},\"attribution\":{},\"features\":[\n{}\n]}}\n", kExportSignature,
                       JsonText(building.credit), fmt::join(lines_, ",\n"));
  }

 private:
  static OrderedJson WithoutNulls(const OrderedJson& json) {
    OrderedJson kept = OrderedJson::object();
    for (const auto& member : json.items()) {
      if (!member.value().is_null())
        kept[member.key()] =
            member.value().is_object() ? WithoutNulls(member.value()) : member.value();
    }
    return kept;
  }

  std::vector<std::string> lines_;
};

bool CanDrive(const Building::Connection& link, const Building& building) {
  const auto is_barred = [&](size_t number) {
    const Building::Room& room = building.rooms[number];
    return room.bars_wheelchairs || HasSteps(WayKindOfRoom(room, room.scene));
  };
  const WayKind kind = KindOf(link);
  // A way of no known kind is safe only if a robot has driven it.
  return !HasSteps(kind) && kind != WayKind::kLift && (kind != WayKind::kUnknown || link.poses) &&
         !link.bars_wheelchairs && !IsUnexplainedClimb(link, building) && !is_barred(link.from) &&
         !is_barred(link.to) && !(link.closed_until > static_cast<double>(std::time(nullptr)));
}

}  // namespace

std::string ToGeoJson(const Building& building, std::optional<double> level) {
  const auto place = [&](const Point& point) {
    if (!building.origin) return point;
    const LonLat at = ToLonLat(point, *building.origin);
    return Point{std::round(at[0] * 1e7) / 1e7, std::round(at[1] * 1e7) / 1e7};
  };
  Features features;
  for (const Building::Room& room : building.rooms) {
    const std::optional<Point> point = ExportedPoint(room, level);
    if (!point) continue;
    const OrderedJson properties = {{"name", room.name},
                                    {"id", TextOrNull(room.id)},
                                    {"scene", TextOrNull(room.scene)},
                                    {"level", OrNull(room.level)},
                                    {"waypoint", room.is_waypoint}};
    features.Add("Point", place(*point), properties);
    if (room.outline.size() < 3) continue;
    std::vector<Point> ring;
    double area = 0;
    for (size_t i = 0; i < room.outline.size(); ++i) {
      const Point &a = room.outline[i], &b = room.outline[(i + 1) % room.outline.size()];
      area += a[0] * b[1] - a[1] * b[0];
      ring.push_back(place(a));
    }
    if (ring.front() != ring.back()) ring.push_back(ring.front());
    if (area < 0) std::ranges::reverse(ring);  // RFC 7946 has outlines run anticlockwise.
    features.Add("Polygon", OrderedJson::array({ring}), properties);
  }
  for (const Building::Connection& link : building.connections) {
    const Building::Room &from = building.rooms[link.from], &to = building.rooms[link.to];
    const auto a = ExportedPoint(from, level), b = ExportedPoint(to, level);
    if (!a || !b) continue;
    features.Add("LineString", OrderedJson::array({place(*a), place(*b)}),
                 {{"from", from.name},
                  {"to", to.name},
                  {"id", TextOrNull(link.id)},
                  {"kind", NameOf(KindOf(link))},
                  {"via", TextOrNull(link.via)},
                  {"one_way", link.is_one_way},
                  {"distance", OrNull(DistanceOf(link, building))},
                  {"signposted", TextOrNull(link.signposts[0])},
                  {"signposted_back", TextOrNull(link.signposts[1])}});
  }
  return features.Text(building);
}

std::string ToNav2Graph(const Building& building, std::optional<double> level) {
  constexpr size_t kMaxIds = 1 << 16;  // Nav2's messages hold an id in 16 bits.
  std::set<double> levels;
  for (const Building::Room& room : building.rooms) {
    if (room.level && room.position) levels.insert(*room.level);
  }
  if (level ? !levels.contains(*level) : levels.size() > 1)
    Fail(kBadOption, "Nav2's graph is of one `level`, and the map has {}",
         levels.empty() ? "none" : fmt::format("{}", fmt::join(levels, ", ")));
  Features features;
  struct Node {
    size_t id = 0;
    Point at;
  };
  const auto add_node = [&](const Point& at, const std::string& name) {
    const Node node = {features.size(), at};
    features.Add("Point", at,
                 {{"id", node.id}, {"frame", "map"}, {"metadata", {{"name", TextOrNull(name)}}}});
    return node;
  };
  std::vector<std::optional<Node>> nodes;
  for (const Building::Room& room : building.rooms) {
    const std::optional<Point> at = ExportedPoint(room, level);
    nodes.push_back(at ? std::optional(add_node(*at, room.name)) : std::nullopt);
  }
  size_t edges = 0;
  for (const Building::Connection& link : building.connections) {
    const std::optional<Node> from = nodes[link.from], to = nodes[link.to];
    if (!from || !to || !CanDrive(link, building)) continue;
    std::vector<Node> chain = {*from};
    for (size_t end = 0; link.poses && end < 2; ++end)
      chain.push_back(add_node({(*link.poses)[end].x, (*link.poses)[end].y}, ""));
    chain.push_back(*to);
    for (size_t i = 1; i < chain.size(); ++i) {
      for (const bool is_back : {false, true}) {
        if (is_back && link.is_one_way) continue;
        const Node &a = chain[is_back ? i : i - 1], &b = chain[is_back ? i - 1 : i];
        features.Add("LineString", OrderedJson::array({a.at, b.at}),
                     {{"id", features.size()},
                      {"startid", a.id},
                      {"endid", b.id},
                      {"metadata", {{"class", NameOf(KindOf(link))}}}});
        ++edges;
      }
    }
  }
  if (features.size() > 0 && edges == 0)
    Fail(kBadInput, "there is no way there that a robot can drive");
  if (features.size() > kMaxIds)
    Fail(kBadInput, "Nav2's graph holds at most {} nodes and edges", kMaxIds);
  return features.Text(building);
}

}  // namespace placegraph
