#include "graph/map/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace placegraph {
namespace {

using Neighbours = std::vector<std::vector<size_t>>;

constexpr double kStorey = 2.5;  // In metres.

// Squared. A cell is wider than high, so a horizontal step costs more.
int Distance(Cell a, Cell b) {
  return 3 * (a.first - b.first) * (a.first - b.first) +
         (a.second - b.second) * (a.second - b.second);
}

struct Grid {
  // In the nearest free cell.
  void Put(size_t room, Cell wanted) {
    for (int radius = 1;; radius *= 2) {
      std::optional<Cell> best;
      for (int x = wanted.first - radius; x <= wanted.first + radius; ++x) {
        for (int y = wanted.second - radius; y <= wanted.second + radius; ++y) {
          const bool is_nearer = !best || Distance({x, y}, wanted) < Distance(*best, wanted);
          if (is_nearer && !rooms.contains({x, y})) best = {x, y};
        }
      }
      if (!best) continue;
      rooms[cells[room] = *best] = room;
      return;
    }
  }

  std::vector<Cell> cells;
  std::map<Cell, size_t> rooms;
};

void PlaceByPosition(const Building& building, Grid& grid) {
  const auto at = [&](size_t room, int axis) {
    return building.rooms[room].position.value_or(std::array<double, 3>())[axis];
  };
  std::vector<size_t> order(building.rooms.size());
  std::iota(order.begin(), order.end(), 0);
  const auto extent = [&](int axis) {
    const auto [low, high] =
        std::ranges::minmax(order, {}, [&](size_t room) { return at(room, axis); });
    return std::pair(at(low, axis), at(high, axis));
  };
  const auto [left, right] = extent(0);
  const auto [bottom, top] = extent(1);
  const double side = std::max({right - left, top - bottom, 1.0});
  const double cells = 1.2 * std::sqrt(order.size());
  std::ranges::stable_sort(order, std::greater(), [&](size_t room) { return at(room, 2); });
  double ceiling = at(order[0], 2);
  int first_row = 0, last_row = 0;
  for (const size_t room : order) {
    if (ceiling - at(room, 2) > kStorey) ceiling = at(room, 2), first_row = last_row + 2;
    grid.Put(room, {std::lround((at(room, 0) - left) / side * cells),
                    first_row + std::lround((top - at(room, 1)) / side * 2 * cells)});
    last_row = std::max(last_row, grid.cells[room].second);
  }
}

// Each group of connected rooms grows from its first, and the groups fill rows.
void PlaceByConnection(const Neighbours& neighbours, Grid& grid) {
  const int columns = 1 + static_cast<int>(std::sqrt(neighbours.size() / 2.0));
  std::vector<bool> is_placed(neighbours.size());
  for (size_t first = 0; first < neighbours.size(); ++first) {
    if (is_placed[first]) continue;
    const auto placed = static_cast<int>(grid.rooms.size());
    grid.Put(first, {placed % columns, placed / columns});
    is_placed[first] = true;
    std::vector<size_t> queue = {first};
    for (size_t i = 0; i < queue.size(); ++i) {
      for (const size_t next : neighbours[queue[i]]) {
        if (is_placed[next]) continue;
        is_placed[next] = true;
        grid.Put(next, grid.cells[queue[i]]);
        queue.push_back(next);
      }
    }
  }
}

// Moves or swaps rooms while that shortens the connections.
void ShortenConnections(const Neighbours& neighbours, Grid& grid) {
  constexpr int kPasses = 30, kRadius = 2;
  constexpr size_t kMaxRoomsToOptimise = 2000;
  const auto cost = [&](size_t room) {
    int64_t sum = 0;
    for (const size_t other : neighbours[room])
      sum += Distance(grid.cells[room], grid.cells[other]);
    return sum;
  };
  const auto try_cell = [&](size_t room, Cell cell) {
    const Cell own = grid.cells[room];
    const auto holder = grid.rooms.find(cell);
    const size_t other = holder == grid.rooms.end() ? room : holder->second;
    const int64_t before = cost(room) + cost(other);
    grid.cells[other] = own, grid.cells[room] = cell;
    if (cost(room) + cost(other) >= before) {
      grid.cells[other] = cell, grid.cells[room] = own;
      return;
    }
    grid.rooms.erase(own);
    grid.rooms[grid.cells[other]] = other, grid.rooms[cell] = room;
  };
  for (int pass = 0; pass < kPasses && neighbours.size() <= kMaxRoomsToOptimise; ++pass) {
    for (size_t room = 0; room < neighbours.size(); ++room) {
      const auto [column, row] = grid.cells[room];
      for (int x = column - kRadius; x <= column + kRadius; ++x) {
        for (int y = row - kRadius; y <= row + kRadius; ++y) try_cell(room, {x, y});
      }
    }
  }
}

}  // namespace

std::vector<Cell> LayOut(const Building& building) {
  if (building.rooms.empty()) return {};
  Grid grid = {std::vector<Cell>(building.rooms.size())};
  if (std::ranges::all_of(building.rooms, [](auto& room) { return room.position.has_value(); })) {
    PlaceByPosition(building, grid);
  } else {
    Neighbours neighbours(building.rooms.size());
    for (const Building::Connection& link : building.connections) {
      neighbours[link.from].push_back(link.to);
      neighbours[link.to].push_back(link.from);
    }
    PlaceByConnection(neighbours, grid);
    ShortenConnections(neighbours, grid);
  }
  const int left = std::ranges::min(grid.cells, {}, &Cell::first).first;
  const int top = std::ranges::min(grid.cells, {}, &Cell::second).second;
  for (auto& [column, row] : grid.cells) column -= left, row -= top;
  return grid.cells;
}

}  // namespace placegraph
