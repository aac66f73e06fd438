#include "graph/map/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

namespace placegraph {
namespace {

using Neighbours = std::vector<std::vector<size_t>>;

constexpr double kStorey = 2;  // In metres.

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

using Position = std::optional<std::array<double, 3>>;

void PlaceByPosition(std::span<const Position> positions, Grid& grid) {
  double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
  for (const Position& at : positions) {
    if (!at) continue;
    left = std::min(left, (*at)[0]), right = std::max(right, (*at)[0]);
    bottom = std::min(bottom, (*at)[1]), top = std::max(top, (*at)[1]);
  }
  const double scale =
      1.7 * std::sqrt(positions.size()) / std::max({right - left, top - bottom, 1.0});
  for (size_t room = 0; room < positions.size(); ++room) {
    if (const Position& at = positions[room])
      grid.Put(room,
               {std::lround(((*at)[0] - left) * scale), std::lround((top - (*at)[1]) * 2 * scale)});
  }
}

// Rooms grow out from those that are placed. Each further group grows from its first, and the
// groups fill rows.
void PlaceByConnection(const Neighbours& neighbours, Grid& grid) {
  const int columns = 1 + static_cast<int>(std::sqrt(neighbours.size() / 2.0));
  std::vector<bool> is_placed(neighbours.size());
  std::vector<size_t> queue;
  for (const auto& [cell, room] : grid.rooms) is_placed[queue.emplace_back(room)] = true;
  const auto place = [&](size_t room, Cell near) {
    if (is_placed[room]) return;
    is_placed[queue.emplace_back(room)] = true;
    grid.Put(room, near);
  };
  for (size_t first = 0, done = 0; first < neighbours.size(); ++first) {
    for (; done < queue.size(); ++done) {
      for (const size_t next : neighbours[queue[done]]) place(next, grid.cells[queue[done]]);
    }
    const auto placed = static_cast<int>(queue.size());
    place(first, {placed % columns, placed / columns});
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

struct Storey {
  std::string heading;
  std::vector<size_t> rooms;
};

// By the rooms' levels. Those that have none go by their heights, and then come the rest.
std::vector<Storey> StoreysOf(const Building& building) {
  const auto rank = [&](size_t number) {
    const Building::Room& room = building.rooms[number];
    return room.level      ? std::pair(2, *room.level)
           : room.position ? std::pair(1, (*room.position)[2])
                           : std::pair(0, 0.0);
  };
  std::vector<size_t> order(building.rooms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), rank);
  std::vector<Storey> storeys;
  for (const size_t room : order) {
    const auto [kind, height] = rank(room);
    const auto top = storeys.empty() ? std::pair(-1, 0.0) : rank(storeys.back().rooms[0]);
    // On a map of one storey, a room with no position is on it too.
    const bool is_only = kind == 0 && top.first == 1 && storeys.size() == 1;
    if (!is_only && (kind != top.first || top.second - height > (kind == 1 ? kStorey : 0))) {
      storeys.push_back({kind == 2   ? fmt::format("Level {}", height)
                         : kind == 1 ? fmt::format("At a height of {} m", std::lround(height))
                                     : "Level not known"});
    }
    storeys.back().rooms.push_back(room);
  }
  return storeys;
}

std::vector<Cell> LayOutStorey(const Building& building, const Neighbours& all,
                               std::span<const size_t> rooms) {
  std::map<size_t, size_t> numbers;
  std::vector<Position> positions;
  for (const size_t room : rooms) {
    numbers[room] = positions.size();
    positions.push_back(building.rooms[room].position);
  }
  Neighbours neighbours(rooms.size());
  for (const auto& [room, number] : numbers) {
    for (const size_t other : all[room]) {
      if (numbers.contains(other)) neighbours[number].push_back(numbers[other]);
    }
  }
  Grid grid = {std::vector<Cell>(rooms.size())};
  PlaceByPosition(positions, grid);
  const bool has_positions = !grid.rooms.empty();
  PlaceByConnection(neighbours, grid);
  if (!has_positions) ShortenConnections(neighbours, grid);
  return grid.cells;
}

}  // namespace

Layout LayOut(const Building& building) {
  Neighbours neighbours(building.rooms.size());
  for (const Building::Connection& link : building.connections) {
    neighbours[link.from].push_back(link.to);
    neighbours[link.to].push_back(link.from);
  }
  Layout layout = {std::vector<Cell>(building.rooms.size())};
  const std::vector<Storey> storeys = StoreysOf(building);
  int row = 0;
  for (const auto& [heading, rooms] : storeys) {
    if (storeys.size() > 1 || building.rooms[rooms[0]].level)
      layout.headings.emplace_back(row++, heading);
    const std::vector<Cell> cells = LayOutStorey(building, neighbours, rooms);
    const int left = std::ranges::min(cells, {}, &Cell::first).first;
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::second);
    for (size_t i = 0; i < rooms.size(); ++i)
      layout.cells[rooms[i]] = {cells[i].first - left, row + cells[i].second - top.second};
    row += bottom.second - top.second + 1;
  }
  return layout;
}

}  // namespace placegraph
