#include "ingest/maps/floor.hpp"

#include <algorithm>
#include <boost/geometry.hpp>
#include <boost/geometry/geometries/adapted/std_array.hpp>
#include <boost/geometry/geometries/register/linestring.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <numbers>

BOOST_GEOMETRY_REGISTER_STD_ARRAY_CS(boost::geometry::cs::cartesian)
BOOST_GEOMETRY_REGISTER_LINESTRING(placegraph::Line)

namespace placegraph {
namespace {

namespace geometry = boost::geometry;
namespace index = geometry::index;
using Box = geometry::model::box<Point>;
using Segment = geometry::model::segment<Point>;

// One stands this far from an edge at least, and passes this far from it.
constexpr double kStandingRoom = 0.25, kPassingRoom = 0.12;
constexpr double kHalfStep = 0.55;
// Smaller bends in a wall get no corner.
constexpr double kSmoothness = 0.1;

Box Grown(const std::array<Point, 2>& bounds, double reach) {
  return {{bounds[0][0] - reach, bounds[0][1] - reach},
          {bounds[1][0] + reach, bounds[1][1] + reach}};
}

Point Along(const Point& from, const Point& way, double length) {
  const double scale = length / std::max(1e-9, Apart(way, Point()));
  return {from[0] + scale * way[0], from[1] + scale * way[1]};
}

Point Towards(const Point& from, const Point& to) {
  return Along({}, {to[0] - from[0], to[1] - from[1]}, 1);
}

}  // namespace

struct Polygon::Shape : geometry::model::polygon<Point> {};

std::optional<Polygon> Polygon::Of(const std::vector<Line>& rings) {
  constexpr double kSmallest = 0.01;
  auto shape = std::make_shared<Shape>();
  geometry::model::polygon<Point>& plain = *shape;
  Polygon polygon;
  for (Line ring : rings) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.front() != ring.back()) ring.push_back(ring.front());
    if (ring.size() < 4) return std::nullopt;
    (polygon.rings_.empty() ? plain.outer() : plain.inners().emplace_back())
        .assign(ring.begin(), ring.end());
    polygon.rings_.push_back(std::move(ring));
  }
  geometry::correct(plain);
  polygon.area_ = geometry::area(plain);
  if (polygon.area_ < kSmallest) return std::nullopt;
  polygon.bounds_ = BoundsOf(polygon.rings_[0]);
  polygon.shape_ = shape;
  return polygon;
}

double Polygon::DistanceTo(const Point& point) const {
  const geometry::model::polygon<Point>& plain = *shape_;
  return geometry::covered_by(point, plain) ? 0 : DistanceToEdge(point);
}

double Polygon::DistanceToEdge(const Point& point) const {
  double nearest = INFINITY;
  for (const Line& ring : rings_) nearest = std::min(nearest, DistanceToLine(point, ring));
  return nearest;
}

bool Polygon::IsNear(const Point& point, double reach) const {
  return geometry::covered_by(point, Grown(bounds_, reach)) && DistanceTo(point) <= reach;
}

struct BoxIndex::Tree : index::rtree<std::pair<Box, size_t>, index::quadratic<16>> {};

BoxIndex::BoxIndex() : tree_(std::make_shared<Tree>()) {}

void BoxIndex::Add(const std::array<Point, 2>& bounds, size_t thing) {
  tree_->insert({Grown(bounds, 0), thing});
}

std::vector<size_t> BoxIndex::Near(const std::array<Point, 2>& bounds, double reach) const {
  std::vector<std::pair<Box, size_t>> found;
  tree_->query(index::intersects(Grown(bounds, reach)), std::back_inserter(found));
  std::vector<size_t> things(found.size());
  std::ranges::transform(found, things.begin(), [](const auto& entry) { return entry.second; });
  std::ranges::sort(things);
  return things;
}

std::array<Point, 2> BoundsOf(const Line& line) {
  const auto box = geometry::return_envelope<Box>(line);
  return {box.min_corner(), box.max_corner()};
}

double DistanceToLine(const Point& point, const Line& line) {
  return geometry::distance(point, line);
}

struct FreeSpace::Edges {
  std::vector<const Line*> lines;
  std::vector<Segment> segments;
  BoxIndex index;
};

FreeSpace::FreeSpace(const Polygon& area, std::vector<const Polygon*> obstacles,
                     std::span<const Line* const> walls)
    : area_(area), obstacles_(std::move(obstacles)), edges_(std::make_shared<Edges>()) {
  edges_->lines.assign(walls.begin(), walls.end());
  for (const Line& ring : area.rings()) edges_->lines.push_back(&ring);
  for (const Polygon* obstacle : obstacles_) {
    for (const Line& ring : obstacle->rings()) edges_->lines.push_back(&ring);
  }
  for (const Line* line : edges_->lines) {
    for (size_t i = 1; i < line->size(); ++i) {
      edges_->index.Add(BoundsOf({(*line)[i - 1], (*line)[i]}), edges_->segments.size());
      edges_->segments.emplace_back((*line)[i - 1], (*line)[i]);
    }
  }
}

double FreeSpace::Clearance(const Point& point) const {
  constexpr double kPlenty = 6;
  const auto covers = [&](const Polygon* polygon) { return polygon->IsNear(point, 0); };
  if (!covers(&area_) || std::ranges::any_of(obstacles_, covers)) return 0;
  double nearest = kPlenty;
  for (const size_t edge : edges_->index.Near({point, point}, kPlenty))
    nearest = std::min<double>(nearest, geometry::distance(point, edges_->segments[edge]));
  return nearest;
}

bool FreeSpace::Sees(const Point& a, const Point& b) const {
  // A piece at a time, since most lines end at a wall near their start.
  constexpr double kPiece = 8, kMaxPieces = 50;
  const auto pieces = static_cast<int>(std::clamp(Apart(a, b) / kPiece, 1.0, kMaxPieces));
  const auto at = [&](int piece) { return Along(a, Towards(a, b), Apart(a, b) * piece / pieces); };
  for (int piece = 0; piece < pieces; ++piece) {
    const Segment part(at(piece), at(piece + 1));
    for (const size_t edge :
         edges_->index.Near(BoundsOf({part.first, part.second}), kPassingRoom)) {
      if (geometry::distance(part, edges_->segments[edge]) < kPassingRoom) return false;
    }
  }
  return true;
}

std::optional<Point> FreeSpace::Foothold(const Point& near, std::optional<Point> away_from) const {
  constexpr int kDirections = 16;
  if (!away_from && Clearance(near) >= kStandingRoom) return near;
  std::optional<Point> best;
  double most = kStandingRoom;
  for (int i = 0; i < kDirections; ++i) {
    const double angle = 2 * std::numbers::pi * i / kDirections;
    const Point point = Along(near, {std::cos(angle), std::sin(angle)}, kHalfStep);
    const double clearance = Clearance(point);
    if (clearance > most && !(away_from && Sees(point, *away_from))) best = point, most = clearance;
  }
  return best;
}

std::optional<Point> FreeSpace::Middle() const {
  constexpr int kGrid = 15;
  const auto& [low, high] = area_.bounds();
  const Point centre = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2};
  std::vector<Point> points = Corners();
  for (int x = 0; x < kGrid; ++x) {
    for (int y = 0; y < kGrid; ++y)
      points.push_back({std::lerp(low[0], high[0], (x + 0.5) / kGrid),
                        std::lerp(low[1], high[1], (y + 0.5) / kGrid)});
  }
  std::optional<Point> best;
  double most = -INFINITY;
  for (const Point& point : points) {
    // Along a corridor all are as clear, and the one halfway wins.
    const double clearance = Clearance(point), score = clearance - Apart(point, centre) / 20;
    if (clearance >= kStandingRoom && score > most) best = point, most = score;
  }
  return best;
}

std::vector<Point> FreeSpace::Corners() const {
  std::vector<Point> corners;
  for (const Line* detailed : edges_->lines) {
    Line line;
    geometry::simplify(*detailed, line, kSmoothness);
    const bool is_ring = line.size() > 3 && line.front() == line.back();
    if (is_ring) line.pop_back();
    for (size_t i = 0, size = line.size(); size > 1 && i < size; ++i) {
      const size_t before = i > 0 ? i - 1 : is_ring ? size - 1 : 1;
      const size_t after = i + 1 < size ? i + 1 : is_ring ? 0 : i - 1;
      const Point u = Towards(line[before], line[i]), v = Towards(line[after], line[i]);
      const Point out = {u[0] + v[0], u[1] + v[1]};
      // The end of a wall is passed on either side.
      for (const double side : before == after ? std::vector{-1.0, 1.0} : std::vector{0.0}) {
        const Point point =
            Along(line[i], {out[0] - side * out[1], out[1] + side * out[0]}, kHalfStep);
        if (Clearance(point) >= kStandingRoom) corners.push_back(point);
      }
    }
  }
  return corners;
}

}  // namespace placegraph
