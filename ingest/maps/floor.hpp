#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graph/map/geography.hpp"
#include "ingest/maps/boost_enums.hpp"

// The geometry of a floor plan, in metres. Only floor.cpp includes Boost.Geometry.
namespace placegraph {

using Line = std::vector<Point>;

class Polygon {
 public:
  // The first ring is the outline. Nothing if they enclose no area.
  static std::optional<Polygon> Of(const std::vector<Line>& rings);

  // 0 inside it.
  double DistanceTo(const Point& point) const;
  double DistanceToEdge(const Point& point) const;
  bool IsNear(const Point& point, double reach) const;

  const std::vector<Line>& rings() const { return rings_; }  // Closed.
  double area() const { return area_; }
  const std::array<Point, 2>& bounds() const { return bounds_; }

 private:
  struct Shape;

  std::shared_ptr<const Shape> shape_;
  std::vector<Line> rings_;
  double area_ = 0;
  std::array<Point, 2> bounds_ = {};
};

// Finds things by their bounds.
class BoxIndex {
 public:
  BoxIndex();

  void Add(const std::array<Point, 2>& bounds, size_t thing);
  // In the order of their numbers.
  std::vector<size_t> Near(const std::array<Point, 2>& bounds, double reach) const;

 private:
  struct Tree;
  std::shared_ptr<Tree> tree_;
};

std::array<Point, 2> BoundsOf(const Line& line);
double DistanceToLine(const Point& point, const Line& line);

// Where one can walk in an area: inside it, outside the obstacles, and through no wall. They must
// outlive it.
class FreeSpace {
 public:
  FreeSpace(const Polygon& area, std::vector<const Polygon*> obstacles,
            std::span<const Line* const> walls);

  // The distance to the nearest edge; 0 where one cannot stand.
  double Clearance(const Point& point) const;
  // Whether the straight line between two free points is free too.
  bool Sees(const Point& a, const Point& b) const;

  // Where one stands at that point, or else half a step from it. Nothing if there is no room. With
  // `away_from`, only on the side that is hidden from there.
  std::optional<Point> Foothold(const Point& near, std::optional<Point> away_from = {}) const;
  // A point that is far from all edges.
  std::optional<Point> Middle() const;
  // Points just off the corners that a shortest path may bend round.
  std::vector<Point> Corners() const;

 private:
  struct Edges;

  const Polygon& area_;
  std::vector<const Polygon*> obstacles_;
  std::shared_ptr<Edges> edges_;
};

}  // namespace placegraph
