#pragma once

#include <cmath>
#include <functional>
#include <queue>
#include <span>
#include <vector>

namespace placegraph {

// One direction of a way.
struct Arc {
  size_t to = 0;
  size_t way = 0;
  bool is_forward = true;
};
using Arcs = std::vector<std::vector<Arc>>;  // Those that leave each place.

// Dijkstra's tree, from the nearest of the starts. The arcs must outlive it.
struct ShortestPaths {
  struct Last {
    size_t from = 0;
    const Arc* arc = nullptr;  // Null at a start, and where no path leads.
  };

  // `length_of(from, arc)` is infinite for an arc that is closed.
  template <typename LengthOf>
  ShortestPaths(const Arcs& arcs, std::span<const size_t> starts, LengthOf length_of)
      : lengths(arcs.size(), INFINITY), last(arcs.size()) {
    using Entry = std::pair<double, size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (const size_t start : starts) queue.emplace(lengths[start] = 0, start);
    while (!queue.empty()) {
      const auto [length, at] = queue.top();
      queue.pop();
      if (length > lengths[at]) continue;
      for (const Arc& arc : arcs[at]) {
        const double further = length + length_of(at, arc);
        if (!(further < lengths[arc.to])) continue;
        last[arc.to] = {at, &arc};
        queue.emplace(lengths[arc.to] = further, arc.to);
      }
    }
  }

  std::vector<double> lengths;
  std::vector<Last> last;
};

}  // namespace placegraph
