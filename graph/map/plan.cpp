#include "graph/map/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "graph/map/geography.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/svg.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

// In pixels.
constexpr double kPlanWidth = 1000, kTallestLevel = 900, kPlanMargin = 60, kMostPerMetre = 10,
                 kLetterWidth = 6.2;

constexpr const char* kPlanStyle =
    "svg{font:11px sans-serif;background:white}text{fill:#222}"
    ".heading{font-size:17px;font-weight:bold}.label{stroke:white;stroke-width:3;paint-order:"
    "stroke}"
    "polygon{fill:#f3efe6;stroke:#aaa}.between{fill:#e9eff5}.platform{fill:#f7e7b8}"
    "path{fill:none;stroke:#9ab;stroke-width:1.2}.rule{stroke:#ccc}.bar{stroke:#222;stroke-width:2}"
    ".stairs,.escalator{stroke:#c40;stroke-dasharray:4 3}.lift{stroke:#183;stroke-dasharray:4 3}"
    ".route{stroke:#06c;stroke-width:4;stroke-linecap:round}.route.ride{stroke-dasharray:1 7}"
    "circle{fill:#222}.end{fill:#06c;stroke:white;stroke-width:2}"
    ".mark{font-weight:bold;font-size:10px;text-anchor:middle;fill:#c40}.mark.L{fill:#183}";

// Where each place is drawn. One with no position or level takes a neighbour's.
struct Placement {
  explicit Placement(const Building& building) {
    constexpr int kRounds = 8;
    for (const Building::Room& room : building.rooms) {
      points.push_back(room.position
                           ? std::optional(Point{(*room.position)[0], (*room.position)[1]})
                           : std::nullopt);
      levels.push_back(room.level);
    }
    for (int round = 0; round < kRounds; ++round) {
      for (const Building::Connection& link : building.connections) {
        for (const auto& [own, other] : {std::pair(link.from, link.to), {link.to, link.from}}) {
          if (!points[own]) points[own] = points[other];
          if (!levels[own]) levels[own] = levels[other];
        }
      }
    }
  }

  Point PointOf(size_t room) const { return points[room].value_or(Point()); }

  std::vector<std::optional<Point>> points;
  std::vector<std::optional<double>> levels;
};

struct PlanLevel {
  std::vector<size_t> rooms;
  std::vector<const Building::Connection*> links;
};

struct Bounds {
  void Add(const Point& point) {
    for (const size_t axis : {0, 1})
      low[axis] = std::min(low[axis], point[axis]), high[axis] = std::max(high[axis], point[axis]);
  }
  double Size(size_t axis) const { return std::max(1.0, high[axis] - low[axis]); }

  Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
};

class PlanDrawer {
 public:
  PlanDrawer(pugi::xml_node group, const Building& building, std::span<const size_t> route)
      : group_(group), building_(building), route_(route), placement_(building) {}

  // Returns the height.
  double Draw() {
    std::map<std::string, std::map<std::optional<double>, PlanLevel, std::greater<>>> sites;
    for (size_t i = 0; i < building_.rooms.size(); ++i) {
      if (placement_.points[i])
        sites[building_.rooms[i].site][placement_.levels[i]].rooms.push_back(i);
    }
    for (const Building::Connection& link : building_.connections) {
      if (!placement_.points[link.from] || !placement_.points[link.to]) continue;
      for (const auto& level : std::set{placement_.levels[link.from], placement_.levels[link.to]})
        sites[building_.rooms[link.from].site][level].links.push_back(&link);
    }
    for (const auto& [site, storeys] : sites) {
      if (!route_.empty() && site != building_.rooms[route_[0]].site) continue;
      Bounds all;
      for (const auto& [level, storey] : storeys)
        std::ranges::for_each(PointsOf(storey), [&](const Point& at) { all.Add(at); });
      scale_ = std::min({(kPlanWidth - 2 * kPlanMargin) / all.Size(0), kTallestLevel / all.Size(1),
                         kMostPerMetre});
      left_ = (all.low[0] + all.high[0] - kPlanWidth / scale_) / 2;
      for (const auto& [level, storey] : storeys) {
        if (!storey.rooms.empty())
          DrawStorey(sites.size() > 1 && route_.empty() ? site : "", level, storey);
      }
    }
    for (const std::string& line :
         {std::string("S stairs, E escalator, L lift; ▲ leads up and ▼ down.") +
              (route_.empty() ? "" : " The route is blue, from A to B."),
          building_.credit})
      svg::Add(group_, "text", line, {{"x", "20"}, {"y", svg::Number(y_ += 18)}});
    return y_ + 20;
  }

 private:
  std::vector<Point> PointsOf(const PlanLevel& storey) const {
    std::vector<Point> points;
    for (const size_t room : storey.rooms) {
      points.push_back(placement_.PointOf(room));
      std::ranges::copy(building_.rooms[room].outline, std::back_inserter(points));
    }
    for (const Building::Connection* link : storey.links)
      points.insert(points.end(), {placement_.PointOf(link->from), placement_.PointOf(link->to)});
    return points;
  }

  Point Pixel(const Point& at) const {
    return {(at[0] - left_) * scale_, y_ + (top_ - at[1]) * scale_};
  }
  Point PixelOf(size_t room) const { return Pixel(placement_.PointOf(room)); }

  void AddLine(const std::string& style, const Point& a, const Point& b) {
    svg::Add(group_, "path", {},
             {{"class", style},
              {"d", fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", a[0], a[1], b[0], b[1])}});
  }

  // Unless it would cover another. The box is its left, top, right and bottom.
  bool AddText(const std::string& text, const std::string& style, const Point& at,
               const std::array<double, 4>& box) {
    const auto overlaps = [&](const auto& other) {
      return box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3];
    };
    if (box[0] < 0 || box[2] > kPlanWidth || std::ranges::any_of(taken_, overlaps)) return false;
    taken_.push_back(box);
    svg::Add(group_, "text", text,
             {{"class", style}, {"x", svg::Number(at[0])}, {"y", svg::Number(at[1])}});
    return true;
  }

  void AddPlace(size_t room, const std::string& prefix) {
    constexpr size_t kLongestLabel = 44;
    const auto [x, y] = PixelOf(room);
    const pugi::xml_node dot = svg::Add(group_, "circle", {},
                                        {{"class", prefix.empty() ? "" : "end"},
                                         {"cx", svg::Number(x)},
                                         {"cy", svg::Number(y)},
                                         {"r", prefix.empty() ? "2" : "7"}});
    svg::Add(dot, "title", building_.rooms[room].name);
    std::string name = SpokenName(building_.rooms[room]);
    // A station's places often start with its name.
    const std::string& site = building_.rooms[room].site;
    const size_t shared = std::ranges::mismatch(name, site).in1 - name.begin();
    if (const size_t own = name.find_first_of(",-", shared);
        name.size() > kLongestLabel && shared > 3 && own < name.size() - 4)
      name = Trim(name.substr(own + 1));
    const std::string label = svg::Shortened(prefix + name, kLongestLabel);
    const double width = 1.15 * kLetterWidth * static_cast<double>(DisplayWidth(label)),
                 gap = prefix.empty() ? 4 : 9;
    for (const double down : {4.0, -10.0, 18.0}) {
      for (const double left : {x + gap, x - gap - width}) {
        if (AddText(label, "label", {left, y + down},
                    {left, y + down - 10, left + width, y + down + 2}))
          return;
      }
    }
  }

  void AddRideMarks(const Building::Connection& link, const std::optional<double>& level) {
    const WayKind kind = KindOf(link);
    if (placement_.levels[link.from] == placement_.levels[link.to] ||
        (kind != WayKind::kLift && !HasSteps(kind)))
      return;
    const bool is_start = placement_.levels[link.from] == level;
    if (!is_start && link.is_one_way) return;
    const int rise = is_start ? link.rise : -link.rise;
    const std::string letter = kind == WayKind::kLift ? "L" : kind == WayKind::kStairs ? "S" : "E";
    const auto [x, y] = PixelOf(is_start ? link.from : link.to);
    AddText(letter + (rise > 0   ? "▲"
                      : rise < 0 ? "▼"
                                 : ""),
            "mark label " + letter, {x, y - 5}, {x - 8, y - 14, x + 8, y - 4});
  }

  void AddHeading(const std::string& site, const std::optional<double>& level,
                  const PlanLevel& storey) {
    std::string name = level ? fmt::format("Level {}", *level) : "No level";
    for (const size_t room : storey.rooms) {
      const std::string& own = building_.rooms[room].level_name;
      if (own.empty() || "Level " + own == name) continue;
      name += ": " + own;
      break;
    }
    y_ += 36;
    svg::Add(group_, "text", site.empty() ? name : site + ", " + name,
             {{"class", "heading"}, {"x", "20"}, {"y", svg::Number(y_)}});
    AddLine("rule", {20, y_ + 8}, {kPlanWidth - 20, y_ + 8});
    const double metres = std::pow(10, std::floor(std::log10(200 / scale_)));
    AddLine("bar", {kPlanWidth - 70 - metres * scale_, y_ - 4}, {kPlanWidth - 70, y_ - 4});
    svg::Add(group_, "text", fmt::format("{} m", metres),
             {{"x", svg::Number(kPlanWidth - 64)}, {"y", svg::Number(y_)}});
    y_ += 44;
  }

  void DrawStorey(const std::string& site, const std::optional<double>& level,
                  const PlanLevel& storey) {
    Bounds bounds;
    for (const Point& point : PointsOf(storey)) bounds.Add(point);
    top_ = bounds.high[1];
    taken_.clear();
    AddHeading(site, level, storey);
    AddOutlines(storey);
    // The many ways across an area would hide it.
    std::set<std::string> areas;
    for (const size_t room : storey.rooms) {
      if (!building_.rooms[room].outline.empty()) areas.insert(building_.rooms[room].id);
    }
    for (const Building::Connection* link : storey.links) {
      if (!areas.contains(link->id))
        AddLine(std::string(NameOf(KindOf(*link))), PixelOf(link->from), PixelOf(link->to));
    }
    const auto is_here = [&](size_t room) {
      return placement_.points[room] && placement_.levels[room] == level;
    };
    for (size_t i = 1; i < route_.size(); ++i) {
      const size_t a = route_[i - 1], b = route_[i];
      if (is_here(a) || is_here(b))
        AddLine(is_here(a) && is_here(b) ? "route" : "route ride", PixelOf(a), PixelOf(b));
    }
    if (!route_.empty() && is_here(route_.front())) AddPlace(route_.front(), "A: ");
    if (!route_.empty() && is_here(route_.back())) AddPlace(route_.back(), "B: ");
    for (const Building::Connection* link : storey.links) AddRideMarks(*link, level);
    for (const size_t room : storey.rooms) {
      const bool is_end = !route_.empty() && (room == route_.front() || room == route_.back());
      if (!building_.rooms[room].is_waypoint && !is_end) AddPlace(room, "");
    }
    y_ += bounds.Size(1) * scale_ + 24;
  }

  void AddOutlines(const PlanLevel& storey) {
    // The largest first, so that none hides another.
    std::vector<std::pair<double, size_t>> areas;
    for (const size_t room : storey.rooms) {
      Bounds bounds;
      for (const Point& corner : building_.rooms[room].outline) bounds.Add(corner);
      if (!building_.rooms[room].outline.empty())
        areas.emplace_back(-bounds.Size(0) * bounds.Size(1), room);
    }
    std::ranges::sort(areas);
    for (const auto& [size, number] : areas) {
      const Building::Room& room = building_.rooms[number];
      std::string points;
      for (const Point& corner : room.outline)
        points += fmt::format("{:.1f} ", fmt::join(Pixel(corner), ","));
      const char* style = room.scene.ends_with("platform") ? "platform"
                          : room.is_waypoint               ? "between"
                                                           : "";
      svg::Add(svg::Add(group_, "polygon", {}, {{"class", style}, {"points", points}}), "title",
               room.name);
    }
  }

  pugi::xml_node group_;
  const Building& building_;
  std::span<const size_t> route_;
  Placement placement_;
  double y_ = 0;                           // Where the next thing is drawn.
  double scale_ = 1, left_ = 0, top_ = 0;  // Pixels a metre, and the metres at the level's corner.
  std::vector<std::array<double, 4>> taken_;
};

}  // namespace

bool HasPlan(const Building& building) {
  std::set<std::array<double, 3>> positions;
  for (const Building::Room& room : building.rooms) {
    if (!room.id.empty() && room.position) positions.insert(*room.position);
  }
  return positions.size() > 2 && 3 * positions.size() > building.rooms.size();
}

void AddPlan(pugi::xml_node parent, const Building& building, std::span<const size_t> route) {
  const pugi::xml_node group = parent.append_child("g");
  const double height = PlanDrawer(group, building, route).Draw();
  pugi::xml_node canvas = svg::AddCanvas(parent, kPlanWidth, height);
  svg::Add(canvas, "style", kPlanStyle);
  canvas.append_move(group);
}

}  // namespace placegraph
