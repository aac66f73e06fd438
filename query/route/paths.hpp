#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/map/shortest_paths.hpp"
#include "placegraph/building.hpp"

namespace placegraph {

// A building's connections, ready to be searched. The building must outlive it.
struct WayGraph {
  explicit WayGraph(const Building& map);

  const Building& building;
  Arcs arcs;  // Both directions of every connection, even of one that is one-way.
  // A connection's time counts as the walk that takes as long. With no time, length or positions it
  // gets the median.
  std::vector<double> lengths;
  double median_length = 0;
};

// The quickest paths from one room to all others, or from all to the nearest of some goals.
class Paths {
 public:
  enum class Passage { kOpen, kLastResort, kClosed };
  struct Leg : Building::Connection {
    std::optional<Pose> end;
    size_t index = 0;  // Of the connection.
  };
  using PassageOf = std::function<Passage(size_t connection, size_t entered)>;

  // More than any detour.
  static constexpr double kLastResortMetres = 1e5;

  // `graph` must outlive them.
  Paths(const WayGraph& graph, size_t from, const PassageOf& passage);
  Paths(const WayGraph& graph, std::span<const size_t> goals, const PassageOf& passage);

  // In metres, and far more if the way takes a last resort. Infinite if there is none.
  double Length(size_t room) const { return tree_.lengths[room]; }
  static double Length(const WayGraph& graph, const Arc& arc, const PassageOf& passage);

  // The connections to take, each oriented as it is walked, and with any length that is known. With
  // poses, each leg ends where the next room is entered from, and the last one at `goal`, or else
  // in the middle of its room.
  std::vector<Leg> PathTo(size_t room, std::optional<Pose> goal = {}) const;
  // The same towards the goals. It starts with `first`, if that is given.
  std::vector<Leg> PathFrom(size_t room, const Arc* first = nullptr) const;

  bool LeadsThrough(size_t room, size_t other) const;

  double median_length() const { return graph_->median_length; }

 private:
  std::vector<Leg> ToLegs(std::span<const Arc> arcs, std::optional<Pose> goal) const;

  const WayGraph* graph_;
  ShortestPaths tree_;
};

}  // namespace placegraph
