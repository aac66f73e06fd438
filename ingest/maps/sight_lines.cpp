#include "ingest/maps/sight_lines.hpp"

#include <algorithm>

#include "graph/map/shortest_paths.hpp"

namespace placegraph {

std::set<std::pair<size_t, size_t>> SightLines(const FreeSpace& space,
                                               std::span<const Point> points, size_t ends) {
  // A line is dropped if two shorter ones are at most this much longer together.
  constexpr double kDetour = 1.02;
  const size_t size = points.size();
  std::vector<std::vector<float>> lengths(size, std::vector<float>(size, INFINITY));
  for (size_t a = 0; a < size; ++a) {
    for (size_t b = 0; b < a; ++b) {
      if (space.Sees(points[a], points[b]))
        lengths[a][b] = lengths[b][a] = static_cast<float>(Apart(points[a], points[b]));
    }
  }
  Arcs arcs(size);
  for (size_t a = 0; a < size; ++a) {
    for (size_t b = 0; b < a; ++b) {
      const float length = lengths[a][b];
      bool is_needed = std::isfinite(length);
      for (size_t by = 0; is_needed && by < size; ++by) {
        const float first = lengths[a][by], second = lengths[b][by];
        is_needed = std::max(first, second) >= length || first + second > kDetour * length;
      }
      if (is_needed) arcs[a].push_back({b}), arcs[b].push_back({a});
    }
  }
  std::set<std::pair<size_t, size_t>> lines;
  for (size_t start = 0; start < ends; ++start) {
    const ShortestPaths tree(arcs, {&start, 1},
                             [&](size_t from, const Arc& arc) { return lengths[from][arc.to]; });
    std::vector<bool> is_done(size);
    for (size_t end = 0; end < start; ++end) {
      for (size_t at = end; tree.last[at].arc && !is_done[at]; at = tree.last[at].from) {
        lines.insert(std::minmax(at, tree.last[at].from));
        is_done[at] = true;
      }
    }
  }
  return lines;
}

}  // namespace placegraph
